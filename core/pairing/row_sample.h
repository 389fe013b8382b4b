#pragma once

#include <vector>

#include "core/layers/layer_facts.h"

namespace netloupe::pairing {

/// The start of a few rows of a weight, each scaled to a length of 1. Neither a folded normalisation nor a wrong scale
/// changes it.
class RowSample {
public:
    /// Of the `count` rows from `first` on. It is empty if they cannot be read, or are all zeros.
    RowSample(const LayerWeight& weight, std::int64_t first, std::int64_t count);

    /// From 0 to 1, for samples of the same size. 0 if too few numbers can be compared.
    double likeness(const RowSample& other) const;

private:
    std::size_t length_ = 0;
    /// A row of zeros stays so.
    std::vector<float> numbers_;
};

/// Quantisation to 4 bits leaves a sample this alike, and unrelated weights stay far below.
inline constexpr double sureLikeness = 0.9;

inline std::int64_t rowCountOf(const LayerWeight& weight) {
    return weight.shape[0];
}

inline std::int64_t rowLengthOf(const LayerWeight& weight) {
    return static_cast<std::int64_t>(weight.values->elementCount()) / rowCountOf(weight);
}

}  // namespace netloupe::pairing
