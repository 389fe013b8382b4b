#include "core/layout/spatial_index.h"

#include <algorithm>
#include <bit>

namespace netloupe {

SpatialIndex::SpatialIndex(std::vector<Entry> entries)
    : entries_(std::move(entries)), extents_(2 * std::bit_ceil(entries_.size() / leafSize + 1)) {
    if (!entries_.empty()) {
        build(0, entries_);
    }
}

void SpatialIndex::build(std::size_t branch, std::span<Entry> entries) {
    Rect extent = entries[0].rect;
    Rect centres = Rect::around(extent.centre(), {});
    for (const Entry& entry : entries) {
        extent = extent.united(entry.rect);
        centres = centres.united(Rect::around(entry.rect.centre(), {}));
    }
    extents_[branch] = extent;
    if (entries.size() > leafSize) {
        const std::size_t half = entries.size() / 2;
        const bool wide = centres.width > centres.height;
        std::ranges::nth_element(
            entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
            [&](const Entry& entry) { return wide ? entry.rect.centre().x : entry.rect.centre().y; });
        build(2 * branch + 1, entries.first(half));
        build(2 * branch + 2, entries.subspan(half));
    }
}

std::vector<Index> SpatialIndex::within(const Rect& area) const {
    std::vector<Index> found;
    forEach(area, {}, [&](Index index, const Rect&) { found.push_back(index); });
    std::ranges::sort(found);
    return found;
}

}  // namespace netloupe
