#pragma once

#include <array>

#include "core/layout/buckets.h"
#include "core/layout/geometry.h"

namespace netloupe {

/// Finds the rectangles in an area, in time that grows with how many there are to see.
class SpatialIndex {
public:
    struct Entry {
        Rect rect;
        Index index = 0;
    };

    SpatialIndex() = default;
    explicit SpatialIndex(std::vector<Entry> entries);

    /// In ascending order.
    std::vector<Index> within(const Rect& area) const;

    /// Calls `visit(index, rect)` for each rectangle in the area. Neighbours that together are smaller than `grain`
    /// both ways are visited once, with one of their indices and their common extent.
    template <class Visit>
    void forEach(const Rect& area, Size grain, Visit visit) const {
        struct Range {
            std::size_t branch;
            std::size_t first;
            std::size_t last;
        };
        std::array<Range, 64> pending{};
        std::size_t count = 0;
        if (!entries_.empty()) {
            pending[count++] = {0, 0, entries_.size()};
        }
        while (count > 0) {
            const auto [branch, first, last] = pending[--count];
            const Rect& extent = extents_[branch];
            if (!extent.intersects(area)) {
                continue;
            }
            if (extent.width < grain.width && extent.height < grain.height) {
                visit(entries_[first].index, extent);
            } else if (last - first > leafSize) {
                pending[count++] = {2 * branch + 2, (first + last) / 2, last};
                pending[count++] = {2 * branch + 1, first, (first + last) / 2};
            } else {
                for (std::size_t i = first; i < last; ++i) {
                    if (entries_[i].rect.intersects(area)) {
                        visit(entries_[i].index, entries_[i].rect);
                    }
                }
            }
        }
    }

private:
    static constexpr std::size_t leafSize = 4;

    void build(std::size_t branch, std::span<Entry> entries);

    std::vector<Entry> entries_;
    /// A binary tree in heap order; each branch covers half of its parent's entries.
    std::vector<Rect> extents_;
};

}  // namespace netloupe
