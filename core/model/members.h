#pragma once

#include <optional>
#include <string_view>

#include "core/model/graph.h"

namespace netloupe {

/// What a graph is drawn, grouped and counted by: its nodes or, if stored tensors are all that it has, its values.
struct Members {
    bool areTensors = false;
    std::size_t count = 0;

    static Members of(const Graph& graph);

    std::string_view noun() const { return areTensors ? "tensor" : "node"; }
    /// Nothing for a place that is no member.
    std::optional<std::size_t> positionOf(const Place& place) const;
    Place placeAt(GraphId graph, std::size_t position) const;
};

}  // namespace netloupe
