#include "core/pages/weight_filter.h"

#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

TEST(WeightFilter, TakesPartsShapesAndComparisons) {
    const ModelPtr model = onnxModel(R"(
        initializer { name: "Small" data_type: 1 dims: [1, 2] float_data: [1, 2] }
        initializer { name: "name>1" data_type: 6 dims: 1 int32_data: 9 })");
    std::vector<WeightEntry> weights = listWeights(*model);
    EXPECT_THAT(filterWeights(weights, "max>5"), ElementsAre()) << "nothing is known before a scan";
    scanWeights(*model, weights, {});

    EXPECT_THAT(filterWeights(weights, " "), ElementsAre(0, 1));
    EXPECT_THAT(filterWeights(weights, "small 1x2"), ElementsAre(0));
    EXPECT_THAT(filterWeights(weights, "max>+5"), ElementsAre(1));
    EXPECT_THAT(filterWeights(weights, "elements=2 min<1.5"), ElementsAre(0));
    EXPECT_THAT(filterWeights(weights, "name>1"), ElementsAre(1));
}

}  // namespace
}  // namespace netloupe::test
