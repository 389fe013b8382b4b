#pragma once

#include <vector>

#include "core/model/graph.h"

namespace netloupe {

/// Producers before consumers, and otherwise in file order. Cycles are broken.
std::vector<NodeId> topologicalOrder(const Graph& graph);

/// noNode if there is no cycle.
NodeId nodeOnCycle(const Graph& graph);

}  // namespace netloupe
