#include "core/layout/spatial_index.h"

#include <random>

#include <gtest/gtest.h>

namespace netloupe::test {
namespace {

TEST(SpatialIndex, FindsWhatAPlainSearchFinds) {
    std::mt19937 random(1);
    const auto anyRect = [&](double side) {
        std::uniform_real_distribution<double> share;
        return Rect{1000 * share(random), 1000 * share(random), side * share(random), side * share(random)};
    };
    for (std::vector<Rect> rects; rects.size() < 300; rects.push_back(anyRect(80))) {
        const Rect area = anyRect(400);
        std::vector<SpatialIndex::Entry> entries;
        std::vector<Index> expected;
        for (Index i = 0; i < rects.size(); ++i) {
            entries.push_back({rects[i], i});
            if (rects[i].intersects(area)) {
                expected.push_back(i);
            }
        }
        ASSERT_EQ(SpatialIndex(entries).within(area), expected);
    }
}

}  // namespace
}  // namespace netloupe::test
