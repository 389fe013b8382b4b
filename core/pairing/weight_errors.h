#pragma once

#include "core/pairing/error_sums.h"
#include "core/pairing/layer_pairs.h"

namespace netloupe {

/// How a weight of the second model differs from that of the first.
struct WeightError {
    /// "weight" and "bias" are of the product, with any batch normalisation folded in. Others in a layer with a
    /// product start with "other_".
    std::string role;
    ErrorSums total;
    /// By output channel; empty unless it is a product's weight.
    std::vector<ErrorSums> channels;
    /// Why it was not compared. The sums then say nothing.
    std::string problem;

    /// By the largest difference, since a channel that is nearly zero has a poor SQNR and no effect.
    std::size_t worstChannel() const;
};

/// The products' weights of a pair, counted into the same bins.
struct WeightHistograms {
    double lowest = 0;
    double highest = 0;
    /// Empty unless both layers have such a weight.
    std::array<std::vector<std::uint64_t>, 2> counts;
};

/// Of the numbers that are compared. Throws Error or Cancelled.
WeightHistograms weightHistogramsOf(const Sides& sides, const LayerPair& pair, std::size_t bins,
                                    const Progress& progress = {});

/// Reads each weight once, a row at a time. Throws only Cancelled.
std::vector<WeightError> weightErrorsOf(const Sides& sides, const LayerPair& pair, const Progress& progress = {});

}  // namespace netloupe
