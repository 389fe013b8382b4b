#include <algorithm>
#include <numeric>

#include "core/analysis/weights/weight_finder.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

/// Of the fixture's first convolution, given that format and a filter whose elements count up.
TensorPtr commonFilter(const std::string& format, const std::string& sparse, const std::vector<std::int64_t>& shape) {
    Model model = *loaded(loadModel(fixturePath("megengine/classifier_v2.mge")));
    Graph& graph = model.graphs[0];
    const auto node =
        std::ranges::find_if(graph.nodes, [](const Node& any) { return kindOf(any) == OperatorKind::Convolution; });
    node->attributes = {{"format", {EnumName{format}}}, {"sparse", {EnumName{sparse}}}};
    std::vector<float> numbers(*elementCountOf(shape));
    std::iota(numbers.begin(), numbers.end(), 0);
    graph[node->inputs[1]].setTensor(reshaped(vectorOf(ElementType::Float32, numbers), shape));

    const Place place = Place::of(mainGraph, idAt<NodeId>(node - graph.nodes.begin()));
    const LogicalWeight weight = WeightFinder(model).weightAt(place, 1).value();
    EXPECT_EQ(weight.inStoredOrder->shape, shape);
    return weight.inCommonOrder();
}

std::vector<double> firstThree(const TensorPtr& tensor) {
    std::vector<double> numbers = allNumbers(*tensor);
    numbers.resize(3);
    return numbers;
}

TEST(MegEngineFilters, BlocksJoinTheirChannelsInTheCommonOrder) {
    const TensorPtr dense = commonFilter("NCHW44", "DENSE", {2, 3, 1, 2, 4, 4});
    EXPECT_THAT(dense->shape, ElementsAre(8, 12, 1, 2));
    EXPECT_THAT(firstThree(dense), ElementsAre(0, 16, 4));
    EXPECT_THAT(firstThree(commonFilter("NCHW44_DOT", "DENSE", {2, 3, 1, 2, 4, 4})), ElementsAre(0, 16, 1));
    EXPECT_THAT(firstThree(commonFilter("NCHW4", "DENSE", {8, 3, 1, 2, 4})), ElementsAre(0, 4, 1));

    EXPECT_THAT(commonFilter("NCHW44", "DENSE", {2, 1, 2, 3, 4})->shape, ElementsAre(8, 3, 1, 2));
    EXPECT_THAT(commonFilter("NCHW88", "GROUP", {3, 1, 1, 1, 2, 8, 8})->shape, ElementsAre(24, 8, 1, 2));
    const TensorPtr depthwise = commonFilter("NCHW44", "GROUP", {2, 1, 1, 1, 2, 4});
    EXPECT_THAT(depthwise->shape, ElementsAre(8, 1, 1, 2));
    EXPECT_THAT(firstThree(depthwise), ElementsAre(0, 4, 1));
}

}  // namespace
}  // namespace netloupe::test
