#pragma once

#include <array>

#include "core/pairing/side.h"

namespace netloupe {

using Sides = std::array<Side, 2>;

/// A layer and what a converter made of it. One of the two is noLayer if the other has no partner.
struct LayerPair {
    std::array<LayerId, 2> layers{noLayer, noLayer};
    /// Where projections were fused or split, the pair is about the rows of the larger weight from here on.
    std::array<std::int64_t, 2> firstRows{};
    bool isPartial = false;
    /// Only the order of the layers speaks for it, and that is not clear.
    bool isDoubtful = false;

    bool isMatched() const { return layers[0] != noLayer && layers[1] != noLayer; }
};

/// Anchors on the values of weights, and aligns what lies between. Every layer is in some pair. They are in the first
/// model's order. Throws Cancelled.
std::vector<LayerPair> pairLayers(const Sides& sides, const Progress& progress = {});

}  // namespace netloupe
