#pragma once

#include <array>

#include "core/layers/described_layers.h"

namespace netloupe {

using Sides = std::array<DescribedLayers, 2>;

/// A layer and what a converter made of it. One of the two is noLayer if the other has no partner.
struct LayerPair {
    std::array<LayerId, 2> layers{noLayer, noLayer};
    /// Where projections were fused or split, the pair is about the rows of the larger weight from here on.
    std::array<std::int64_t, 2> firstRows{};
    bool isPartial = false;
    /// Only the order of the layers speaks for it, and that is not clear.
    bool isDoubtful = false;
    /// Set if the layer on that side has its own partner, and has taken in the other besides.
    std::optional<std::size_t> fusedSide;
    /// One of the two has taken in other layers, which have pairs of their own.
    bool hasFusedNeighbours = false;

    bool isMatched() const { return layers[0] != noLayer && layers[1] != noLayer; }
};

/// Anchors on the values of weights, and aligns what lies between. Every layer is in some pair. They are in the first
/// model's order. Throws Cancelled.
std::vector<LayerPair> pairLayers(const Sides& sides, const Progress& progress = {});

}  // namespace netloupe
