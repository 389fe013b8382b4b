#include "core/model/members.h"

#include <algorithm>

namespace netloupe {

Members Members::of(const Graph& graph) {
    const bool hasOnlyWeights =
        graph.nodes.empty() && graph.inputs.empty() && graph.outputs.empty() &&
        std::ranges::any_of(graph.values, [](const Value& value) { return value.tensor != nullptr; });
    return {hasOnlyWeights, hasOnlyWeights ? graph.values.size() : graph.nodes.size()};
}

std::optional<std::size_t> Members::positionOf(const Place& place) const {
    const std::size_t position = areTensors ? indexOf(place.value) : indexOf(place.node);
    return position < count ? std::optional(position) : std::nullopt;
}

Place Members::placeAt(GraphId graph, std::size_t position) const {
    return areTensors ? Place::of(graph, idAt<ValueId>(position)) : Place::of(graph, idAt<NodeId>(position));
}

}  // namespace netloupe
