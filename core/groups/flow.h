#pragma once

#include "core/analysis/node_classes.h"

namespace netloupe::groups {

/// How the nodes of a graph depend on one another. Nodes that only hold stored tensors take no part: they follow
/// their first consumer.
struct FlowFacts {
    const Model& model;
    const Graph& graph;
    /// Topological, and only of those that take part.
    std::vector<NodeId> order;
    std::vector<NodeClass> classes;
    /// In `order`; SIZE_MAX for a node that takes no part.
    std::vector<std::size_t> positions;

    FlowFacts(const Model& whole, GraphId id);

    /// Leaves out what would close a cycle.
    template <class Visit>
    void forEachProducer(NodeId node, Visit visit) const {
        graph[node].forEachInput([&](ValueId input) {
            if (const NodeId producer = graph[input].producer;
                producer != noNode && positions[indexOf(producer)] < positions[indexOf(node)]) {
                visit(producer);
            }
        });
    }
};

}  // namespace netloupe::groups
