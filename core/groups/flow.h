#pragma once

#include "core/analysis/node_classes.h"
#include "core/analysis/shapes/shapes.h"
#include "core/layers/layers.h"

namespace netloupe::groups {

/// How the units of a graph depend on one another. A unit is a node or else a layer, which goes by its main node.
/// Helpers, and nodes that only hold stored tensors, take no part: they follow what they serve.
struct FlowFacts {
    const Model& model;
    GraphId graphId;
    const Graph& graph;
    /// Null if the units are nodes.
    const Layers* layers;
    /// Topological.
    std::vector<NodeId> order;
    /// By node, in `order`; SIZE_MAX for one that stands for no unit.
    std::vector<std::size_t> positions;
    /// For telling layers apart by their sizes. Shapes are inferred only for heads and computed weights, and never with
    /// the user's sizes, so that the groups stay the same.
    ShapesPtr plainShapes = Shapes::none();

    FlowFacts(const Model& whole, GraphId id, const Layers* units = nullptr, const std::stop_token& stop = {});

    /// It computes on the model's data.
    bool isLive(NodeId unit) const { return layers != nullptr || classes_[indexOf(unit)] == NodeClass::Live; }

    /// The unit with which a node is grouped.
    NodeId unitOf(NodeId node) const { return units_[indexOf(node)]; }

    /// Both leave out what would close a cycle, and may repeat a unit.
    template <class Visit>
    void forEachProducer(NodeId unit, Visit visit) const {
        const std::size_t position = positions[indexOf(unit)];
        for (std::size_t at = producerStarts_[position]; at < producerStarts_[position + 1]; ++at) {
            visit(producers_[at]);
        }
    }
    template <class Visit>
    void forEachConsumer(NodeId unit, Visit visit) const {
        for (const NodeId node : nodesOf(unit)) {
            for (const ValueId output : graph[node].outputs) {
                for (const NodeId user :
                     output != noValue ? std::span(graph[output].consumers) : std::span<const NodeId>()) {
                    if (takesPart(user) && positions[indexOf(unitOf(user))] > positions[indexOf(unit)]) {
                        visit(unitOf(user));
                    }
                }
            }
        }
    }

private:
    std::span<const NodeId> nodesOf(NodeId unit) const;
    bool takesPart(NodeId node) const;

    void listProducers();

    std::vector<NodeClass> classes_;
    /// By node.
    std::vector<NodeId> units_;
    /// Those of all units in order, and where each unit's begin. Every depth of the tree asks for them again.
    std::vector<NodeId> producers_;
    std::vector<std::size_t> producerStarts_;
};

}  // namespace netloupe::groups
