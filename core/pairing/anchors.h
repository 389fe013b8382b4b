#pragma once

#include "core/pairing/layer_pairs.h"

namespace netloupe::pairing {

/// The pairs of layers whose weights, or else whose names and shapes, leave no doubt. Throws Cancelled.
std::vector<LayerPair> findAnchors(const Sides& sides, const Progress& progress);

}  // namespace netloupe::pairing
