#include "core/groups/flow.h"

#include "core/model/ordering.h"

namespace netloupe::groups {

FlowFacts::FlowFacts(const Model& whole, GraphId id)
    : model(whole),
      graph(whole[id]),
      order(topologicalOrder(graph)),
      classes(classifyNodes(model, graph, order)),
      positions(graph.nodes.size(), SIZE_MAX) {
    std::erase_if(order, [&](NodeId node) {
        const IdList<ValueId>& outputs = graph[node].outputs;
        return classes[indexOf(node)] == NodeClass::Stored && !graph[outputs[0]].consumers.empty();
    });
    for (std::size_t position = 0; position < order.size(); ++position) {
        positions[indexOf(order[position])] = position;
    }
}

}  // namespace netloupe::groups
