#include "core/tensor/outliers.h"

#include <cmath>

#include <gmock/gmock.h>

#include "core/tensor/statistics.h"
#include "core/tensor/trial_quantization.h"
#include "tests/support/saved_arrays.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

TEST(Outliers, OneElementShowsInItsChannelsItsSpotAndItsPosition) {
    constexpr std::int64_t rows = 300;
    constexpr std::int64_t columns = 500;
    std::vector<float> numbers(rows * columns, 0.25F);
    numbers[211 * columns + 447] = -17;
    numbers[290 * columns + 3] = 2;
    const TensorPtr tensor = floatTensor({rows, 1, columns}, numbers);

    const std::vector<ChannelRanges> axes = channelRangesOf(*tensor);
    ASSERT_EQ(axes.size(), 2);
    EXPECT_EQ(axes[0].widestEntry(), 211);
    EXPECT_EQ(axes[1].widestEntry(), 447);
    EXPECT_EQ(axes[1].highs[3], 2);
    EXPECT_EQ(axes[1].spread(), 68);

    for (const bool isTurned : {false, true}) {
        const ElementPlane plane =
            isTurned ? ElementPlane{0, {columns, rows}, {1, columns}} : ElementPlane{0, {rows, columns}, {columns, 1}};
        const ShrunkPlane shrunk = shrinkByMagnitude(*tensor, plane, 16);
        const auto lowest = std::ranges::min_element(shrunk.values);
        EXPECT_EQ(*lowest, -17);
        EXPECT_EQ(shrunk.sources[lowest - shrunk.values.begin()][isTurned ? 0 : 1], 447);
    }
    EXPECT_EQ(statisticsOf(*tensor).lowestAt, 211 * columns + 447);
    EXPECT_EQ(statisticsOf(*tensor).highestAt, 290 * columns + 3);
}

TEST(Outliers, ANanOutweighsAllAndIsFoundBeforeAnInfinity) {
    const TensorPtr tensor = floatTensor({4}, {1, INFINITY, 9, NAN});
    EXPECT_EQ(statisticsOf(*tensor).nonFiniteAt, 3);
    EXPECT_TRUE(std::isnan(shrinkByMagnitude(*tensor, {0, {4, 1}, {1, 0}}, 2).values[1]));
    EXPECT_THAT(histogramOf(*tensor, {0, 2, 2}), ElementsAre(0, 1));
}

TEST(TrialQuantization, GivesTheNoiseOfRoundingWithEachKindOfScale) {
    const TensorPtr weight = floatTensor({2, 2}, {127, 0.25, 0.5, 0.5});
    const double signal = 127 * 127 + 0.0625 + 0.5;
    EXPECT_NEAR(*signalToNoiseAfter(QuantizationTrial::Int8PerTensor, *weight), 10 * std::log10(signal / 0.5625), 1e-6);
    EXPECT_NEAR(*signalToNoiseAfter(QuantizationTrial::Int8PerChannel, *weight), 10 * std::log10(signal / 0.0625),
                1e-6);

    std::vector<float> row(40, 0.25);
    row[0] = 7;
    EXPECT_NEAR(*signalToNoiseAfter(QuantizationTrial::Int4PerBlock, *floatTensor({1, 40}, row)),
                10 * std::log10((49 + 39 * 0.0625) / (31 * 0.0625)), 1e-6);
    EXPECT_EQ(signalToNoiseAfter(QuantizationTrial::Int8PerTensor, *floatTensor({1, 2}, {1, NAN})), std::nullopt);
}

}  // namespace
}  // namespace netloupe::test
