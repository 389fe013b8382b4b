#include "core/groups/flow.h"

#include <algorithm>

#include "core/model/meaning.h"
#include "core/model/ordering.h"

namespace netloupe::groups {

namespace {

/// As in models for benchmarks, which leave their weights out.
bool fillsWeights(const Graph& graph, const Layers& layers) {
    return std::ranges::any_of(layers.all, [&](const Layer& layer) {
        const bool hasWeight = layer.family() == PartFamily::Convolution || layer.family() == PartFamily::Linear;
        const ValueId weight = hasWeight ? inputWithRole(graph[layer.main()], InputRole::Weight) : noValue;
        return weight != noValue && graph[weight].producer != noNode &&
               kindOf(graph[graph[weight].producer]) == OperatorKind::Fill;
    });
}

}  // namespace

FlowFacts::FlowFacts(const Model& whole, GraphId id, const Layers* units, const std::stop_token& stop)
    : model(whole), graphId(id), graph(whole[id]), layers(units), positions(graph.nodes.size(), SIZE_MAX) {
    if (layers != nullptr) {
        std::ranges::transform(layers->all, std::back_inserter(order), &Layer::main);
        const auto attends = [](const Layer& layer) { return layer.family() == PartFamily::Attention; };
        if (std::ranges::count_if(layers->all, attends) > 1 || fillsWeights(graph, *layers)) {
            plainShapes = layers->plainShapes ? layers->plainShapes : inferPlainShapes(model, stop);
        }
    } else {
        order = topologicalOrder(graph);
        classes_ = classifyNodes(model, graph, order);
        std::erase_if(order, [&](NodeId node) {
            return classes_[indexOf(node)] == NodeClass::Stored && !graph[graph[node].outputs[0]].consumers.empty();
        });
    }
    for (std::size_t position = 0; position < order.size(); ++position) {
        positions[indexOf(order[position])] = position;
    }
    units_.reserve(graph.nodes.size());
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const auto node = idAt<NodeId>(index);
        if (layers != nullptr) {
            units_.push_back(order[indexOf(layers->layerOf(node))]);
        } else {
            units_.push_back(takesPart(node) ? node : graph[graph[node].outputs[0]].consumers[0]);
        }
    }
    listProducers();
}

void FlowFacts::listProducers() {
    producerStarts_.reserve(order.size() + 1);
    for (const NodeId unit : order) {
        producerStarts_.push_back(producers_.size());
        for (const NodeId node : nodesOf(unit)) {
            graph[node].forEachInput([&](ValueId input) {
                const NodeId producer = graph[input].producer;
                if (takesPart(producer) && positions[indexOf(unitOf(producer))] < positions[indexOf(unit)]) {
                    producers_.push_back(unitOf(producer));
                }
            });
        }
    }
    producerStarts_.push_back(producers_.size());
}

std::span<const NodeId> FlowFacts::nodesOf(NodeId unit) const {
    return layers != nullptr ? std::span((*layers)[layers->layerOf(unit)].nodes)
                             : std::span(order).subspan(positions[indexOf(unit)], 1);
}

bool FlowFacts::takesPart(NodeId node) const {
    return node != noNode && (layers != nullptr ? !layers->isHelper(node) : positions[indexOf(node)] != SIZE_MAX);
}

}  // namespace netloupe::groups
