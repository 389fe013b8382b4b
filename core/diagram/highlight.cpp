#include "core/diagram/highlight.h"

#include <algorithm>

namespace netloupe {

Highlight highlightOf(const Scene& scene, const Trace& trace) {
    const auto hasValue = [&](ValueId value) { return value != noValue && trace.has(scene.graphId, value); };
    Highlight highlight;
    for (const Box& box : scene.boxes) {
        highlight.boxes.push_back(box.kind == BoxKind::Frame || hasValue(box.value) ||
                                  std::ranges::any_of(box.bundle, hasValue));
    }
    for (std::size_t node = 0; node < scene.graph().nodes.size(); ++node) {
        // A constant that several cards share is listed by only one, which the trace may miss.
        const bool isShared = scene.graph().nodes[node].inputs.empty() && scene.boxOfMember[node] != noIndex &&
                              scene.boxes[scene.boxOfMember[node]].node != idAt<NodeId>(node);
        const bool isHelper = scene.layers && scene.layers->helpers[node];
        if (scene.boxOfMember[node] != noIndex && !isShared && !isHelper &&
            trace.has(scene.graphId, idAt<NodeId>(node))) {
            highlight.boxes[scene.boxOfMember[node]] = true;
        }
    }
    for (const Edge& edge : scene.edges) {
        highlight.edges.push_back(highlight.boxes[edge.to] && std::ranges::any_of(edge.values, hasValue));
    }
    return highlight;
}

}  // namespace netloupe
