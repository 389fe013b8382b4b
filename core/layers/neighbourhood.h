#pragma once

#include "core/layers/layers.h"

namespace netloupe {

/// By node: the layers within so many steps of those that have a marked node.
std::vector<bool> layersAround(const Graph& graph, const Layers& layers, const std::vector<bool>& marked, int steps);

}  // namespace netloupe
