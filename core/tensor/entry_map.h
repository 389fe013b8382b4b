#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/model/value.h"

namespace netloupe {

/// Which entry of a quantisation's part, such as its scales, belongs to each element of a tensor.
class EntryMap {
public:
    /// Nothing if the part does not fit a tensor of that shape.
    static std::optional<EntryMap> of(const Tensor& part, const Quantization& quantization,
                                      std::span<const std::int64_t> shape);

    /// Gives `out` the entries of the elements from `first` on.
    void spread(std::span<const double> entries, std::uint64_t first, std::span<double> out) const;

private:
    struct Axis {
        std::uint64_t size = 1;
        /// How many positions share an entry.
        std::uint64_t block = 1;
        std::uint64_t entryStride = 0;
    };

    /// Innermost first, without those of size 1. Empty for a single entry.
    std::vector<Axis> axes_;
};

}  // namespace netloupe
