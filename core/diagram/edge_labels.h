#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// One label for each net, on whichever of its links has room. A net without room has none.
std::vector<EdgeLabel> placeEdgeLabels(std::span<const Link> links, std::span<const Route> routes);

}  // namespace netloupe
