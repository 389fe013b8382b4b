#include "core/pairing/flattened_graph.h"

#include <algorithm>

#include "core/model/linking.h"
#include "core/model/meaning.h"

namespace netloupe {
namespace {

constexpr std::size_t mostInlinedNodes = 200'000;

std::optional<GraphId> calleeOf(const Model& model, const Node& node) {
    const std::vector<GraphId> inner =
        node.details->calls || kindOf(node) == OperatorKind::Call ? innerGraphsOf(node) : std::vector<GraphId>();
    if (inner.size() != 1) {
        return std::nullopt;
    }
    const Graph& callee = model[inner[0]];
    const bool fits = callee.inputs.size() <= node.inputs.size() && callee.outputs.size() == node.outputs.size();
    const auto isResult = [&](ValueId output) {
        return callee[output].producer != noNode && std::ranges::count(callee.outputs, output) == 1;
    };
    const auto isCaptured = [](const Value& value) { return value.details->outer.has_value(); };
    const auto captures = [](const Node& each) { return !each.details->implicitInputs.empty(); };
    const bool hasWeight = std::ranges::any_of(
        callee.values, [](const Value& value) { return value.tensor && value.tensor->shape.size() > 1; });
    const bool standsAlone = callee.attributes.empty() && std::ranges::none_of(callee.values, isCaptured) &&
                             std::ranges::none_of(callee.nodes, captures);
    return fits && hasWeight && standsAlone && std::ranges::all_of(callee.outputs, isResult) ? std::optional(inner[0])
                                                                                             : std::nullopt;
}

class Inliner {
public:
    Inliner(const Model& model, GraphId id) : model_(model), flat_(model[id]) {
        flat_.nodes.clear();
        std::vector<ValueId> same;
        while (same.size() < flat_.values.size()) {
            same.push_back(idAt<ValueId>(same.size()));
        }
        copyNodes(id, same, "", 0);
    }

    Graph takeGraph() { return std::move(flat_); }
    const std::vector<Place>& origins() const { return origins_; }

private:
    void copyNodes(GraphId id, const std::vector<ValueId>& renumbered, const std::string& scope, int depth) {
        constexpr int deepest = 8;
        const auto copiesOf = [&](const IdList<ValueId>& values) {
            IdList<ValueId> copies;
            for (const ValueId value : values) {
                copies.push_back(value != noValue ? renumbered[indexOf(value)] : noValue);
            }
            return copies;
        };
        for (std::size_t index = 0; index < model_[id].nodes.size(); ++index) {
            Node node = model_[id].nodes[index];
            node.inputs = copiesOf(node.inputs);
            node.outputs = copiesOf(node.outputs);
            if (!node.details->controlInputs.empty()) {
                node.details.edit().controlInputs = copiesOf(node.details->controlInputs);
            }
            // Such a record would define the caller's value a second time.
            if (depth > 0 && kindOf(node) == OperatorKind::Input) {
                continue;
            }
            if (node.scope->empty() && !scope.empty()) {
                node.scope = scope;
            }
            const bool hasRoom =
                depth < deepest && flat_.nodes.size() < mostInlinedNodes && flat_.values.size() < mostInlinedNodes;
            if (const std::optional<GraphId> callee = hasRoom ? calleeOf(model_, node) : std::nullopt) {
                copyNodes(*callee, valuesOfCall(node, model_[*callee]), node.name, depth + 1);
            } else {
                flat_.nodes.push_back(std::move(node));
                origins_.push_back(Place::of(id, idAt<NodeId>(index)));
            }
        }
    }

    /// By value of the callee: what stands for it.
    std::vector<ValueId> valuesOfCall(const Node& call, const Graph& callee) {
        std::vector<ValueId> values(callee.values.size(), noValue);
        for (std::size_t position = 0; position < callee.inputs.size(); ++position) {
            values[indexOf(callee.inputs[position])] = call.inputs[position];
        }
        for (std::size_t position = 0; position < callee.outputs.size(); ++position) {
            values[indexOf(callee.outputs[position])] = call.outputs[position];
        }
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (values[index] == noValue) {
                values[index] = idAt<ValueId>(flat_.values.size());
                flat_.values.push_back(callee.values[index]);
            }
        }
        return values;
    }

    const Model& model_;
    Graph flat_;
    std::vector<Place> origins_;
};

}  // namespace

NodeId FlattenedGraph::copyOf(const Place& node) const {
    if (origins.empty()) {
        return node.graph == graph ? node.node : noNode;
    }
    const auto found = std::ranges::find_if(
        origins, [&](const Place& origin) { return origin.graph == node.graph && origin.node == node.node; });
    return found != origins.end() ? idAt<NodeId>(found - origins.begin()) : noNode;
}

FlattenedGraph flattenGraph(const FindingsPtr& findings, GraphId graph, const Progress& progress) {
    const Model& model = *findings->model;
    if (std::ranges::none_of(model[graph].nodes, [&](const Node& node) { return calleeOf(model, node).has_value(); })) {
        return {findings->model, findings, graph};
    }
    Inliner inliner(model, graph);
    Model copy = model;
    copy[graph] = inliner.takeGraph();
    for (Graph& each : copy.graphs) {
        for (Value& value : each.values) {
            value.producer = noNode;
            value.consumers = {};
        }
        // The node that held a subgraph has moved, or gone.
        if (each.parent && each.parent->graph == graph) {
            each.parent->node = noNode;
        }
    }
    linkModel(copy);
    return {findings->model, analyse(std::make_shared<const Model>(std::move(copy)), {}, {}, {progress.stop, {}}),
            graph, inliner.origins()};
}

}  // namespace netloupe
