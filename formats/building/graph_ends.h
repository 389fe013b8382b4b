#pragma once

#include <vector>

#include "core/model/graph.h"

namespace netloupe {

/// The outputs of a graph that names none: whatever is computed and never used.
std::vector<ValueId> unusedResults(const Graph& graph);

/// By value: whether it is an input of the graph or a result of one of its nodes.
std::vector<bool> definedWithin(const Graph& graph);

}  // namespace netloupe
