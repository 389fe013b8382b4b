#include "core/pages/captions.h"

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

TEST(Captions, NameABranchAfterTheAttributeThatHoldsIt) {
    using namespace piece;
    const ModelPtr model =
        onnxModel(input("c", "1", 9) + node("If", "c", "y", body("then_branch", node("Not", "c", "t") + output("t"))));

    EXPECT_EQ(breadcrumbOf(*model, GraphId{1}), "If then_branch");
    EXPECT_THAT(graphCaption(*model, GraphId{1}), testing::EndsWith("  (1 node)"));
    EXPECT_EQ(sceneCaption(*sceneOf(model)), "ONNX · 1 node");
}

TEST(Captions, GiveTheTotalCosts) {
    using namespace piece;
    const ModelPtr model = onnxModel(input("x", "1,2") + weight("w", "2,3") + node("MatMul", "x,w", "y"));

    EXPECT_THAT(costsCaption(*analyse(model), mainGraph), testing::StartsWith("MACs 6 · "));
}

TEST(Captions, CountTheWeightsOnShowAndWhatAScanHasFound) {
    const ModelPtr model = onnxModel(R"(
        initializer { name: "odd" data_type: 1 dims: 2 float_data: [1, nan] }
        initializer { name: "zero" data_type: 1 dims: 2 float_data: [0, 0] })");
    std::vector<WeightEntry> weights = listWeights(*model);
    EXPECT_EQ(weightsCaption(weights, 1, false), "1 of 2 tensors");

    scanWeights(*model, weights, {});

    EXPECT_EQ(weightsCaption(weights, 2, true), "2 tensors: 1 with NaN, 0 with infinities, 1 all zero");
}

}  // namespace
}  // namespace netloupe::test
