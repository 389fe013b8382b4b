#pragma once

#include "core/pairing/layer_pairs.h"

namespace netloupe::pairing {

/// By layer of that side: the last pair that leads to it, or that it is in, as that pair's place in the first model
/// plus 1.
std::vector<std::size_t> latestPairs(const Sides& sides, std::size_t side, std::span<const LayerPair> pairs);

std::vector<bool> pairedAmong(const Sides& sides, std::size_t side, std::span<const LayerPair> pairs);

/// Adds pairs for the layers between the anchors, by their sources, their names and their order.
void alignBetweenAnchors(const Sides& sides, std::vector<LayerPair>& pairs);

}  // namespace netloupe::pairing
