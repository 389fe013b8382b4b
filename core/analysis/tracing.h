#pragma once

#include "core/model/model.h"

namespace netloupe {

enum class Flow : std::uint8_t { Upstream, Downstream };

/// Part of a model, by graph.
struct Trace {
    std::vector<std::vector<bool>> nodes;
    std::vector<std::vector<bool>> values;

    bool has(GraphId graph, NodeId node) const { return nodes[indexOf(graph)][indexOf(node)]; }
    bool has(GraphId graph, ValueId value) const { return values[indexOf(graph)][indexOf(value)]; }
};

Trace emptyTrace(const Model& model);

/// All that a node or value depends on, or that depends on it, through the graphs that enclose it.
Trace trace(const Model& model, const Place& start, Flow flow);
/// The marked nodes of one graph with their results, and what `base` has of the other graphs.
Trace withNodes(const Model& model, Trace base, GraphId graph, std::vector<bool> nodes);

/// The nodes within that many steps upstream or downstream of a node or value, in its own graph.
std::vector<bool> neighbourhood(const Graph& graph, const Place& centre, int steps);

}  // namespace netloupe
