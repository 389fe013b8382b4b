#pragma once

#include <optional>
#include <string_view>

#include "core/model/model.h"

namespace netloupe {

/// The 12 of "@12"; nothing for any other text.
std::optional<std::size_t> indexIn(std::string_view choice);

// Each takes a name or "@INDEX", and throws Error if nothing matches or, listing the candidates, if several do.
// Without a graph, an index counts in the main graph, and a name is sought there first and then in all the others.

GraphId lookUpGraph(const Model& model, std::string_view choice);
Place lookUpNode(const Model& model, std::optional<GraphId> graph, std::string_view choice);
Place lookUpValue(const Model& model, std::optional<GraphId> graph, std::string_view choice);

}  // namespace netloupe
