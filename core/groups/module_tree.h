#pragma once

#include "core/groups/group_tree.h"

namespace netloupe {

/// Nests the tensors of a graph of weights alone by their names, which '.' and '/' divide. Throws Cancelled.
GroupTree buildModuleTree(const Graph& graph, const Progress& progress);

}  // namespace netloupe
