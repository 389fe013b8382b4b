#include "tests/support/fixture_figures.h"

#include <cmath>

#include "core/layers/detail.h"
#include "core/pairing/layer_comparison.h"
#include "tests/support/models.h"

namespace netloupe::test {

std::uint64_t countedMacs(const std::string& fixture) {
    const ModelPtr model = loaded(loadModel(fixturePath(fixture)));
    const ShapesPtr found = inferShapes(*model);
    shapes::Work all;
    for (const shapes::Work& work : found->work[0]) {
        all += work;
    }
    EXPECT_EQ(all.withoutMacs, 0) << fixture;
    EXPECT_THAT(found->warnings, testing::IsEmpty()) << fixture;
    return all.macs;
}

int equalWeightsOf(const std::string& first, const std::string& second) {
    const std::array models{analyse(loaded(loadModel(fixturePath(first)))),
                            analyse(loaded(loadModel(fixturePath(second))))};
    const LayerComparison comparison = compareLayers(models, {mainGraph, mainGraph});
    int equal = 0;
    for (const LayerComparison::Entry& entry : comparison.entries) {
        for (const WeightError& weight : entry.weights) {
            equal += weight.problem.empty() && std::isinf(weight.total.signalToNoise()) ? 1 : 0;
        }
    }
    return equal;
}

}  // namespace netloupe::test
