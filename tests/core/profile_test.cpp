#include "core/analysis/findings.h"
#include "core/model/file_source.h"
#include "formats/profile/runtime_trace.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

class NestedProfile : public testing::Test {
protected:
    std::optional<double> timeOf(std::string_view graphName, std::size_t node) const {
        const auto graph = std::ranges::find(model->graphs, graphName, &Graph::name);
        return profile->microsecondsOf(Place::of(idAt<GraphId>(graph - model->graphs.begin()), idAt<NodeId>(node)));
    }

    ModelPtr model = loaded(loadModel(fixturePath("profile/nested.onnx")));
    std::shared_ptr<const Profile> profile =
        std::make_shared<const Profile>(readProfile(ByteRange(openFile(fixturePath("profile/nested.json"))), *model));
};

TEST_F(NestedProfile, ANamelessNodeIsMatchedInItsOwnGraph) {
    EXPECT_TRUE(timeOf("taken", 0));
    EXPECT_FALSE(timeOf("skipped", 0));
    EXPECT_LE(timeOf("taken", 0).value() + timeOf("taken", 1).value(), timeOf("nested", 1).value());
    EXPECT_EQ(profile->unmatchedMicroseconds, 0);
    EXPECT_DOUBLE_EQ(totalOf(analyse(model, {}, profile)->costs[0]).microseconds, profile->matchedMicroseconds);
}

TEST_F(NestedProfile, AnInlinedFunctionCountsForItsNodesAndForEachCall) {
    EXPECT_DOUBLE_EQ(timeOf("Block", 0).value() + timeOf("Block", 1).value(),
                     timeOf("nested", 2).value() + timeOf("nested", 3).value());
}

TEST_F(NestedProfile, RecordedSizesFillTheGapsUnlessTheUserGivesAny) {
    const auto typeWith = [&](const InputSizes& sizes, const char* name) {
        return typeText(analyse(model, sizes, profile)->shapes->typeOf(valueNamed(model->graphs[0], name)));
    };
    EXPECT_EQ(typeWith({}, "x"), "float32[20000,4]");
    EXPECT_EQ(typeWith({}, "y"), "float32[5000,4]");
    EXPECT_EQ(typeWith({.symbols = {{"rows", 3}}}, "y"), "float32[found,4]");
}

TEST_F(NestedProfile, AnInlinedFunctionGivesTheShapesOfItsCall) {
    const std::vector<Node>& nodes = model->graphs[0].nodes;
    const Shape* shape = profile->shapeOf(Place::of(mainGraph, nodes[2].outputs[0]));
    ASSERT_NE(shape, nullptr);
    EXPECT_EQ(shapeText(*shape), "20000×4");
}

}  // namespace
}  // namespace netloupe::test
