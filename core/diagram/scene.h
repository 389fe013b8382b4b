#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/text_metrics.h"
#include "core/layout/spatial_index.h"

namespace netloupe {

struct EdgeLabel {
    Index edge = 0;
    Rect rect;
};

/// The line from a box to the connector that tells of its far consumers.
struct Stem {
    Index from = 0;
    Index connector = 0;
    Path path;
};

/// A diagram with its geometry, ready to paint. It never changes, so any thread may use it.
struct Scene : Diagram {
    ModelPtr model;
    GraphId graphId = mainGraph;
    ViewOptions options;
    /// From the origin, with a margin.
    Size size;
    std::vector<EdgeLabel> labels;
    std::vector<Stem> stems;
    std::size_t fallbackPieces = 0;
    SpatialIndex boxIndex;
    /// The edges, then the stems.
    SpatialIndex pathIndex;
    SpatialIndex labelIndex;

    const Graph& graph() const { return (*model)[graphId]; }
    Rect bounds() const { return {0, 0, size.width, size.height}; }
    const Path& pathAt(Index index) const {
        return index < edges.size() ? edges[index].path : stems[index - edges.size()].path;
    }
};

using ScenePtr = std::shared_ptr<const Scene>;

ScenePtr buildScene(ModelPtr model, GraphId graph, const ViewOptions& options, const TextMetrics& metrics,
                    const PlacePieces& placePieces);

}  // namespace netloupe
