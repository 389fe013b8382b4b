#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

enum class Heading : std::uint8_t { Left, Right, Up, Down };

/// Along the flow, the nearest box that an edge leads to. Across it, the next one in that row. noIndex if there is
/// none.
Index neighbourOf(const Scene& scene, Index box, Heading heading);

/// By node: what lies within so many cards of the place. Where the scene shows layers, they are whole.
std::vector<bool> neighbourhoodIn(const Scene& scene, const Place& place, int steps);

}  // namespace netloupe
