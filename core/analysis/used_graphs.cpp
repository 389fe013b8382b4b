#include "core/analysis/used_graphs.h"

#include <algorithm>

namespace netloupe {

std::vector<bool> graphsUsedBy(const Model& model, GraphId start) {
    std::vector<std::vector<GraphId>> used(model.graphs.size());
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        if (graph.parent) {
            used[indexOf(graph.parent->graph)].push_back(idAt<GraphId>(index));
        }
        for (const Node& node : graph.nodes) {
            std::ranges::copy(innerGraphsOf(node), std::back_inserter(used[index]));
        }
    }
    std::vector<bool> marks(model.graphs.size());
    for (std::vector<GraphId> pending{start}; !pending.empty();) {
        const std::size_t graph = indexOf(pending.back());
        pending.pop_back();
        if (!marks[graph]) {
            marks[graph] = true;
            std::ranges::copy(used[graph], std::back_inserter(pending));
        }
    }
    return marks;
}

}  // namespace netloupe
