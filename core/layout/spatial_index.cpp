#include "core/layout/spatial_index.h"

#include <algorithm>
#include <bit>

namespace netloupe {
namespace {

Size spreadOfCentres(std::span<const SpatialIndex::Entry> entries) {
    Point least = entries[0].rect.centre();
    Point most = least;
    for (const SpatialIndex::Entry& entry : entries) {
        const Point centre = entry.rect.centre();
        least = {std::min(least.x, centre.x), std::min(least.y, centre.y)};
        most = {std::max(most.x, centre.x), std::max(most.y, centre.y)};
    }
    return {most.x - least.x, most.y - least.y};
}

}  // namespace

SpatialIndex::SpatialIndex(std::vector<Entry> entries)
    : entries_(std::move(entries)), extents_(2 * std::bit_ceil(entries_.size() / leafSize + 1)) {
    if (!entries_.empty()) {
        build(0, entries_);
    }
}

void SpatialIndex::build(std::size_t branch, std::span<Entry> entries) {
    if (entries.size() <= leafSize) {
        Rect extent = entries[0].rect;
        std::ranges::for_each(entries, [&](const Entry& entry) { extent = extent.united(entry.rect); });
        extents_[branch] = extent;
        return;
    }
    const std::size_t half = entries.size() / 2;
    const auto middle = entries.begin() + static_cast<std::ptrdiff_t>(half);
    if (const Size spread = spreadOfCentres(entries); spread.width > spread.height) {
        std::ranges::nth_element(entries, middle, {}, [](const Entry& entry) { return entry.rect.centre().x; });
    } else {
        std::ranges::nth_element(entries, middle, {}, [](const Entry& entry) { return entry.rect.centre().y; });
    }
    build(2 * branch + 1, entries.first(half));
    build(2 * branch + 2, entries.subspan(half));
    extents_[branch] = extents_[2 * branch + 1].united(extents_[2 * branch + 2]);
}

std::vector<Index> SpatialIndex::within(const Rect& area) const {
    std::vector<Index> found;
    forEach(area, {}, [&](Index index, const Rect&) { found.push_back(index); });
    std::ranges::sort(found);
    return found;
}

}  // namespace netloupe
