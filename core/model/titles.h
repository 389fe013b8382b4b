#pragma once

#include <string>

#include "core/model/model.h"

namespace netloupe {

/// The graph's name, or its kind and index if it has none.
std::string graphTitle(const Model& model, GraphId id);

/// The name, or "@INDEX" if there is none.
std::string valueTitle(const Graph& graph, ValueId id);
std::string nodeTitle(const Graph& graph, NodeId id);
/// The same, but a node without a name goes by its result.
std::string nodeOrResultTitle(const Graph& graph, NodeId id);
/// Of the node or the value.
std::string placeTitle(const Graph& graph, const Place& place);

}  // namespace netloupe
