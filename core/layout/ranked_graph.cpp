#include "core/layout/ranked_graph.h"

#include "core/layout/parts.h"
#include "core/layout/ranks.h"

namespace netloupe::layout {

Size oriented(Size size, Direction direction) {
    return direction == Direction::Down ? size : Size{size.height, size.width};
}

RankedGraph rankedGraphOf(const LayoutProblem& problem) {
    RankedGraph graph;
    // Connectors add to both.
    graph.boxes.reserve(problem.boxes.size() * 3 / 2);
    graph.links.reserve(problem.links.size() * 3 / 2);
    for (Index box = 0; box < problem.boxes.size(); ++box) {
        graph.boxes.push_back({.size = oriented(problem.boxes[box], problem.direction),
                               .layers = box < problem.layers.size() ? problem.layers[box] : 0,
                               .axis = box < problem.axes.size() ? problem.axes[box] : 0});
    }
    for (const Link& link : problem.links) {
        graph.links.push_back({link.from, link.to, link.net, oriented(link.label, problem.direction),
                               link.from == link.to ? Way::Loop : Way::Near, false, link.fromOffset, link.toOffset,
                               link.keepsShape});
        graph.netCount = std::max(graph.netCount, link.net + 1);
    }
    const bool hasPorts = !problem.entryPorts.empty() || !problem.exitPorts.empty();
    assignRanks(graph, hasPorts);
    if (hasPorts) {
        pinPorts(graph, problem.entryPorts, problem.exitPorts);
    } else {
        separateParts(graph);
    }
    return graph;
}

}  // namespace netloupe::layout
