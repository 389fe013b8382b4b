#include "core/analysis/weight_costs.h"

#include "core/model/members.h"
#include "core/model/tensor_set.h"

namespace netloupe {

namespace {

/// By graph: the first node that runs it, if one does.
std::vector<std::optional<Place>> firstRunners(const Model& model) {
    std::vector<std::optional<Place>> runners(model.graphs.size());
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        if (graph.parent && graph.parent->node != noNode) {
            runners[index] = graph.parent;
        }
        for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
            if (const std::optional<GraphId> called = graph.nodes[node].details->calls;
                called && called != mainGraph && !runners[indexOf(*called)]) {
                runners[indexOf(*called)] = Place::of(idAt<GraphId>(index), idAt<NodeId>(node));
            }
        }
    }
    return runners;
}

class WeightCharges {
public:
    WeightCharges(const Model& model, Costs& costs) : model_(model), costs_(costs), charged_(model.graphs.size()) {}

    void chargeAll() {
        for (std::size_t graph = 0; graph < model_.graphs.size(); ++graph) {
            chargeWithin(idAt<GraphId>(graph), &firstConsumerOf);
            chargeWithin(idAt<GraphId>(graph), &producerOf);
        }
        const std::vector<std::optional<Place>> runners = firstRunners(model_);
        for (std::size_t graph = 0; graph < model_.graphs.size(); ++graph) {
            for (const Value& value : model_.graphs[graph].values) {
                if (value.tensor && charged_[graph].contains(value.tensor.get())) {
                    chargeRunners(*value.tensor, runners[graph], runners);
                }
            }
        }
    }

private:
    static NodeId firstConsumerOf(const Value& value) { return value.consumers.empty() ? noNode : value.consumers[0]; }
    static NodeId producerOf(const Value& value) { return value.producer; }

    /// False if the graph has been charged for it before.
    bool charge(const Tensor& tensor, GraphId graph, std::size_t member) {
        const bool isNew = charged_[indexOf(graph)].insert(&tensor).second;
        if (isNew) {
            costs_[indexOf(graph)][member] += costOf(tensor);
        }
        return isNew;
    }

    /// The member is the value itself, or the node that `nodeOf` gives.
    void chargeWithin(GraphId id, NodeId (*nodeOf)(const Value&)) {
        const Graph& graph = model_[id];
        const Members members(graph);
        for (std::size_t position = 0; position < graph.values.size(); ++position) {
            const Value& value = graph.values[position];
            if (const TensorPtr& tensor = model_.definitionOf(value).tensor) {
                if (const auto member = members.positionOf({.node = nodeOf(value), .value = idAt<ValueId>(position)})) {
                    charge(*tensor, id, *member);
                }
            }
        }
    }

    void chargeRunners(const Tensor& tensor, std::optional<Place> runner,
                       const std::vector<std::optional<Place>>& runners) {
        // A chain of functions can be as long as the file.
        constexpr int deepest = 64;
        for (int depth = 0; depth < deepest && runner && charge(tensor, runner->graph, indexOf(runner->node));
             ++depth) {
            runner = runners[indexOf(runner->graph)];
        }
    }

    const Model& model_;
    Costs& costs_;
    std::vector<TensorSet> charged_;
};

}  // namespace

void chargeWeights(const Model& model, Costs& costs) {
    WeightCharges(model, costs).chargeAll();
}

}  // namespace netloupe
