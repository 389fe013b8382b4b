#pragma once

#include "core/analysis/findings.h"

namespace netloupe {

/// A graph in which calls give way to the nodes that they call, as a converter would leave it.
struct FlattenedGraph {
    /// The model as its file has it.
    ModelPtr stored;
    /// Of a copy with that one graph rewritten, whose own values keep their numbers. The original's, if nothing
    /// changed.
    FindingsPtr findings;
    GraphId graph = mainGraph;
    /// By node of the rewritten graph. Empty if nothing changed.
    std::vector<Place> origins;

    Place originOf(NodeId node) const { return origins.empty() ? Place::of(graph, node) : origins[indexOf(node)]; }
    /// The first copy of a node of the stored model; noNode if it has none.
    NodeId copyOf(const Place& node) const;
};

/// Only graphs with weights are inlined, such as a nested model or a delegate's. Throws Cancelled.
FlattenedGraph flattenGraph(const FindingsPtr& findings, GraphId graph, const Progress& progress);

}  // namespace netloupe
