#include "core/model/titles.h"

#include <fmt/format.h>

namespace netloupe {

std::string graphTitle(const Model& model, GraphId id) {
    const Graph& graph = model[id];
    if (!graph.name.empty()) {
        return graph.name;
    }
    if (id == mainGraph && model.architecture) {
        return "tensors";
    }
    return id == mainGraph ? "main" : fmt::format("{} @{}", nameOf(graph.kind), indexOf(id));
}

std::string valueTitle(const Graph& graph, ValueId id) {
    return graph[id].name.empty() ? fmt::format("@{}", indexOf(id)) : graph[id].name;
}

std::string nodeTitle(const Graph& graph, NodeId id) {
    return graph[id].name.empty() ? fmt::format("@{}", indexOf(id)) : graph[id].name;
}

std::string nodeOrResultTitle(const Graph& graph, NodeId id) {
    const Node& node = graph[id];
    return node.name.empty() && node.firstOutput() != noValue ? valueTitle(graph, node.firstOutput())
                                                              : nodeTitle(graph, id);
}

std::string placeTitle(const Graph& graph, const Place& place) {
    return place.node != noNode ? nodeTitle(graph, place.node) : valueTitle(graph, place.value);
}

}  // namespace netloupe
