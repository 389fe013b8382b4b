#pragma once

#include "core/layout/cutting.h"

namespace netloupe::layout {

struct Columns {
    /// The centre of each of the Rows' vertices. Every part has its own origin.
    std::vector<double> x;
    std::size_t fallbackPieces = 0;
};

/// Has each distinct piece laid out, and puts the results under one another.
Columns stitch(const Cutting& cutting, std::size_t vertexCount, const PlacePieces& placePieces);

}  // namespace netloupe::layout
