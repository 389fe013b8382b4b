#include "core/analysis/shapes/last_uses.h"

namespace netloupe::shapes {

LastUses::LastUses(const Model& model)
    : model_(model), isRunByNode_(model.graphs.size()), captured_(model.graphs.size()) {
    for (const Graph& graph : model.graphs) {
        for (const Node& node : graph.nodes) {
            for (const GraphId inner : innerGraphsOf(node)) {
                isRunByNode_[indexOf(inner)] = true;
            }
        }
    }
    // The main graph captures nothing.
    for (const Graph& graph : std::span(model.graphs).subspan(1)) {
        for (const Value& value : graph.values) {
            if (const std::optional<Place>& outer = value.details->outer) {
                captured_[indexOf(outer->graph)].push_back(outer->value);
            }
        }
    }
}

std::vector<NodeId> LastUses::of(GraphId id, std::span<const NodeId> order) const {
    const Graph& graph = model_[id];
    if (graph.kind != GraphKind::Entry || isRunByNode_[indexOf(id)]) {
        return {};
    }
    std::vector<NodeId> last(graph.values.size(), noNode);
    for (const NodeId node : order) {
        graph[node].forEachInput([&](ValueId input) { last[indexOf(input)] = node; });
        for (const ValueId output : graph[node].outputs) {
            if (output != noValue) {
                last[indexOf(output)] = node;
            }
        }
    }
    for (const std::vector<ValueId>* kept : {&graph.outputs, &captured_[indexOf(id)]}) {
        std::ranges::for_each(*kept, [&](ValueId value) { last[indexOf(value)] = noNode; });
    }
    return last;
}

}  // namespace netloupe::shapes
