#include "core/pages/trace_caption.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string describeTrace(const Model& model, const Place& start, Flow flow, const Trace& found) {
    std::size_t nodes = 0;
    for (const std::vector<bool>& marks : found.nodes) {
        nodes += std::ranges::count(marks, true);
    }
    const bool isUpstream = flow == Flow::Upstream;
    const Graph& main = model[mainGraph];
    std::string ends;
    for (const ValueId end : isUpstream ? main.inputs : main.outputs) {
        if (found.has(mainGraph, end) && !ends.ends_with("…")) {
            const bool isFull = ends.size() > 80;
            ends += ends.empty() ? "" : ", ";
            ends += isFull ? "…" : shortened(valueTitle(main, end), 30);
        }
    }
    const Graph& graph = model[start.graph];
    const std::string title = start.node != noNode ? graph[start.node].shownType() : valueTitle(graph, start.value);
    if (ends.empty()) {
        ends = "no end of the main graph";
    }
    if (isUpstream) {
        return fmt::format("Upstream of {}: {}, from {}", shortened(title, 40), counted(nodes, "node"), ends);
    }
    return fmt::format("Downstream of {}: {}, to {}", shortened(title, 40), counted(nodes, "node"), ends);
}

}  // namespace netloupe
