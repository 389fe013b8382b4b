#pragma once

#include <algorithm>
#include <array>

#include "core/analysis/shapes/fact.h"

namespace netloupe::shapes {

/// The types that the last few distinct facts came to. Spelling a type out takes a text for each size.
class RecentTypes {
public:
    /// Null if none was like it. Facts must have a shape.
    const ValueType* find(const Fact& fact) const {
        const auto* found = std::ranges::find_if(entries_, [&](const Entry& entry) {
            return std::ranges::equal(entry.shape, *fact.shape, &Extent::isCopyOf) && entry.dtype == fact.dtype;
        });
        return found != entries_.end() ? found->type : nullptr;
    }

    void add(const Fact& fact, const ValueType* type) {
        entries_[added_++ % entries_.size()] = {fact.dtype, *fact.shape, type};
    }

private:
    struct Entry {
        DataType dtype;
        Extents shape;
        const ValueType* type = nullptr;
    };

    std::array<Entry, 16> entries_;
    std::size_t added_ = 0;
};

}  // namespace netloupe::shapes
