#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// A connector, with the box and the link that stand for it in the graph.
struct PlacedConnector {
    Connector connector;
    Index box = 0;
    Index link = 0;
};

/// For a graph that will be laid out in the frames that `parents` gives. Links are cut where too many run side by side,
/// or cross one frame. The connectors have only their `links` and `atSource`.
std::vector<Connector> connectorsAcrossFrames(RankedGraph graph, std::span<const Index> parents);

/// Keeps long links from Graphviz, whose time grows with their length, and from the reader, who cannot follow them.
/// Each goes into a side lane or is cut, and connectors are added at both ends of the cut ones.
std::vector<PlacedConnector> divertFarLinks(RankedGraph& graph, const std::function<Size(const Connector&)>& measure);

/// Gives the connector with that index its place. The route of its tag becomes its stem, or else that of all its links.
void placeConnector(Connector& connector, Index index, const Rect& rect, Route route, std::span<Route> routes);

}  // namespace netloupe::layout
