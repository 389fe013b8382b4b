#include <gmock/gmock.h>

#include "core/analysis/cost_text.h"
#include "core/analysis/findings.h"
#include "core/model/file_source.h"
#include "formats/profile/runtime_trace.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

TEST(Costs, CountProductsOnceAndSayWhatIsMissing) {
    const FindingsPtr findings = analyse(onnxModel(
        input("x", "1,4,8,8") + input("open", "n,6") + weight("w", "6,2,3,3") + weight("m", "6,5") +
        node("Conv", "x,w", "a", number("group", 2)) + node("MatMul", "a,m", "b") + node("MatMul", "open,m", "c")));
    const std::vector<Cost>& costs = findings->costs[0];
    EXPECT_EQ(costs[0].macs, 6 * 6 * 6 * 2 * 3 * 3);
    EXPECT_EQ(costs[0].activationBytes, 6 * 6 * 6 * 4);
    EXPECT_EQ(costs[1].macs, 6 * 6 * 5 * 6);
    EXPECT_EQ(totalOf(costs).parameters, 108 + 30);
    EXPECT_EQ(describeCost(totalOf(costs)).at(0).second, "≥ 4,968 (1 node not counted)");
}

TEST(Costs, CountTransposedConvolutionsAndRecurrentLayersOfExportedPrograms) {
    const ModelPtr model = loaded(loadModel(fixturePath("pytorch/recurrent.pt2")));
    const Cost total = totalOf(analyse(model)->costs[0]);
    constexpr int steps = 8;
    constexpr int convolution = (2 * 4) * (3 * 2);
    constexpr int lstm = steps * 2 * 4 * (3 + 1);
    constexpr int cell = steps * 3 * 2 * (2 + 2);
    EXPECT_EQ(total.macs, convolution + lstm + cell);
}

TEST(Costs, ARealProfileGivesTheMeanOfItsRuns) {
    const ModelPtr model = loaded(loadModel(fixturePath("profile/timed.onnx")));
    const ByteRange trace(openFile(fixturePath("profile/trace.json")));
    const Profile profile = readProfile(trace, *model);
    EXPECT_EQ(profile.runs, 3);
    EXPECT_DOUBLE_EQ(profile.microsecondsOf(Place::of(mainGraph, NodeId{1})).value(), (603 + 586 + 581) / 3.0);
    EXPECT_DOUBLE_EQ(profile.microsecondsOf(Place::of(mainGraph, NodeId{2})).value(), (569 + 72 + 63) / 3.0)
        << "the nameless node";
    EXPECT_THROW(readProfile(trace, *onnxModel(node("Relu", "x", "y"))), Error);
    EXPECT_THROW(readProfile(model->file, *model), Error);
}

}  // namespace
}  // namespace netloupe::test
