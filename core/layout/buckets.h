#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace netloupe {

/// A position in one of the flat arrays that hold a drawing.
using Index = std::uint32_t;
inline constexpr Index noIndex = UINT32_MAX;

template <class Items>
Index countOf(const Items& items) {
    return static_cast<Index>(items.size());
}

/// The numbers below `itemCount`, grouped by a key, such as the links that leave each box.
class Buckets {
public:
    /// Items whose key is noIndex are left out. The others keep their order.
    template <class KeyOf>
    Buckets(Index keyCount, Index itemCount, KeyOf keyOf) : starts_(keyCount + 2) {
        for (Index item = 0; item < itemCount; ++item) {
            if (const Index key = keyOf(item); key != noIndex) {
                ++starts_[key + 2];
            }
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for (Index item = 0; item < itemCount; ++item) {
            if (const Index key = keyOf(item); key != noIndex) {
                items_[starts_[key + 1]++] = item;
            }
        }
    }

    std::span<const Index> operator[](Index key) const {
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }
    std::span<Index> operator[](Index key) { return {items_.data() + starts_[key], items_.data() + starts_[key + 1]}; }

private:
    std::vector<Index> starts_;
    std::vector<Index> items_;
};

}  // namespace netloupe
