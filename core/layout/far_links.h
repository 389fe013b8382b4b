#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// A connector, with the box and the link that stand for it in the graph.
struct PlacedConnector {
    Connector connector;
    Index box = 0;
    Index link = 0;
};

/// For a graph that will be laid out in frames. Where more links pass side by side than a frame can have ports for, the
/// far ones are cut. The connectors have only their `links` and `atSource`.
std::vector<Connector> connectorsAcrossFrames(RankedGraph graph);

/// Keeps long links from Graphviz, whose time grows with their length, and from the reader, who cannot follow them.
/// Each goes into a side lane or is cut, and connectors are added at both ends of the cut ones.
std::vector<PlacedConnector> divertFarLinks(RankedGraph& graph, const std::function<Size(const Connector&)>& measure);

/// Gives the connector with that index its place. The route of its tag becomes its stem, or else that of all its links.
void placeConnector(Connector& connector, Index index, const Rect& rect, Route route, std::span<Route> routes);

}  // namespace netloupe::layout
