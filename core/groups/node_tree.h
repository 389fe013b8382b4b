#pragma once

#include "core/groups/group_tree.h"

namespace netloupe {

/// Nests the nodes of a graph by scope, by repeated structure and by position. Throws Cancelled.
GroupTree buildNodeTree(const Model& model, GraphId graph, const Layers* layers, const Progress& progress);

}  // namespace netloupe
