#include "app/html/coverage.h"

#include <algorithm>

namespace netloupe::html {

Coverage::Coverage(const Scene& start)
    : model_(start.model),
      graph_(start.graphId),
      shown_(start.shown),
      members_(start.members),
      graphs_(start.model->graphs.size(), isWhole()) {
    graphs_[indexOf(graph_)] = true;
    for (std::vector<GraphId> pending{graph_}; !isWhole() && !pending.empty();) {
        const GraphId graph = pending.back();
        pending.pop_back();
        const std::vector<Node>& nodes = (*model_)[graph].nodes;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            for (const GraphId inner : innerGraphsOf(nodes[node])) {
                if (!graphs_[indexOf(inner)] && has(Place::of(graph, idAt<NodeId>(node)))) {
                    graphs_[indexOf(inner)] = true;
                    pending.push_back(inner);
                }
            }
        }
    }
}

bool Coverage::has(const Place& place) const {
    if (isWhole() || place.graph != graph_ || place == Place{graph_}) {
        return graphs_[indexOf(place.graph)];
    }
    if (const std::optional<std::size_t> member = members_.positionOf(place)) {
        return (*shown_)[*member];
    }
    const Value& value = (*model_)[graph_][place.value];
    const auto isShown = [&](NodeId node) { return node != noNode && (*shown_)[indexOf(node)]; };
    return isShown(value.producer) || std::ranges::any_of(value.consumers, isShown);
}

}  // namespace netloupe::html
