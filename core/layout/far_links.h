#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// A connector, with the box and the link that stand for it in the graph.
struct PlacedConnector {
    Connector connector;
    Index box = 0;
    Index link = 0;
};

/// Keeps long links from Graphviz, whose time grows with their length, and from the reader, who cannot follow them.
/// Each goes into a side lane or is cut, and connectors are added at both ends of the cut ones.
std::vector<PlacedConnector> divertFarLinks(RankedGraph& graph, const std::function<Size(const Connector&)>& measure);

}  // namespace netloupe::layout
