#include "core/model/ordering.h"

#include <algorithm>
#include <utility>

namespace netloupe {

std::vector<NodeId> topologicalOrder(const Graph& graph) {
    if (graph.isInOrder) {
        std::vector<NodeId> order(graph.nodes.size());
        std::ranges::generate(order, [index = std::size_t{0}]() mutable { return idAt<NodeId>(index++); });
        return order;
    }
    enum class Mark : std::uint8_t { New, Open, Done };
    std::vector<Mark> marks(graph.nodes.size(), Mark::New);
    std::vector<NodeId> order;
    std::vector<NodeId> stack;
    for (std::size_t root = 0; root < graph.nodes.size(); ++root) {
        for (stack.push_back(idAt<NodeId>(root)); !stack.empty();) {
            const NodeId node = stack.back();
            const Mark mark =
                std::exchange(marks[indexOf(node)], marks[indexOf(node)] == Mark::New ? Mark::Open : Mark::Done);
            if (mark != Mark::New) {
                stack.pop_back();
                if (mark == Mark::Open) {
                    order.push_back(node);
                }
                continue;
            }
            graph[node].forEachInput([&](ValueId input) {
                if (const NodeId producer = graph[input].producer;
                    producer != noNode && marks[indexOf(producer)] == Mark::New) {
                    stack.push_back(producer);
                }
            });
        }
    }
    return order;
}

NodeId nodeOnCycle(const Graph& graph) {
    std::vector<bool> isDone(graph.nodes.size());
    NodeId found = noNode;
    for (const NodeId node : topologicalOrder(graph)) {
        graph[node].forEachInput([&](ValueId input) {
            const NodeId producer = graph[input].producer;
            found = found == noNode && producer != noNode && !isDone[indexOf(producer)] ? producer : found;
        });
        isDone[indexOf(node)] = true;
    }
    return found;
}

}  // namespace netloupe
