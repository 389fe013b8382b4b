#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// The graph with a waypoint wherever a net passes a rank, so that every segment goes down exactly one.
struct Rows {
    struct Vertex {
        Index rank = 0;
        Index order = 0;
        /// With the space that it needs on both sides.
        double width = 0;
        /// At most one in each rank lies on the main path.
        bool isMain = false;
    };
    struct Segment {
        Index from = 0;
        Index to = 0;
        Index net = 0;
    };

    /// The graph's boxes, then the waypoints.
    std::vector<Vertex> vertices;
    std::vector<Segment> segments;
    Index boxCount = 0;
    /// A net's waypoints are consecutive, from the top.
    std::vector<Index> firstWaypoint;

    explicit Rows(const RankedGraph& graph);
    bool isWaypoint(Index vertex) const { return vertex >= boxCount; }
    /// The vertex through which a near link runs, `step` ranks below its source and above its target.
    Index vertexOn(const RankedLink& link, Index step) const {
        return step == 0 ? link.from : firstWaypoint[link.net] + step - 1;
    }
};

}  // namespace netloupe::layout
