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
};

/// Reads each weight once, a row at a time. Throws only Cancelled.
std::vector<WeightError> weightErrorsOf(const Sides& sides, const LayerPair& pair, const Progress& progress = {});

}  // namespace netloupe
