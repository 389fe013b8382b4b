#pragma once

#include "core/groups/group_tree.h"

namespace netloupe {

/// Whether stored tensors are all that the graph has.
bool holdsOnlyWeights(const Graph& graph);

/// Nests the tensors of such a graph by their names, which '.' and '/' divide.
GroupTree buildModuleTree(const Graph& graph);

}  // namespace netloupe
