#pragma once

#include "core/pairing/layer_pairs.h"

namespace netloupe::pairing {

/// For pairs with weights of one shape, found by their values. Where the names or the flow of data show that two
/// weights have changed places, it pairs the layers as they stand, so that both show as wrong. Throws Cancelled.
void undoSwappedWeights(const Sides& sides, std::span<LayerPair> pairs, const Progress& progress);

}  // namespace netloupe::pairing
