#pragma once

#include "core/pairing/layer_pairs.h"

namespace netloupe::pairing {

/// Where a paired layer does more than its partners, adds a pair for each layer beside those that does the rest.
void pairFusedLayers(const Sides& sides, std::vector<LayerPair>& pairs);

}  // namespace netloupe::pairing
