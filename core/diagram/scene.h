#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/text_metrics.h"
#include "core/groups/open_groups.h"
#include "core/layers/detail.h"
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

/// How the groups of a graph start out.
struct Grouping {
    enum Mode : std::uint8_t { Auto, None, Depth };
    /// Auto leaves a small graph flat, and gives an overview of a large one.
    Mode mode = Auto;
    int depth = 0;

    bool operator==(const Grouping&) const = default;
};

/// All that decides what a scene shows.
struct SceneRequest {
    ModelPtr model;
    GraphId graphId = mainGraph;
    ViewOptions options;
    Grouping grouping;
    /// Takes the place of `grouping`, unless it is empty. In a scene it is empty only if there are no groups.
    OpenGroups open;
    /// Only these members.
    std::shared_ptr<const std::vector<bool>> shown;
    /// Its groups are opened.
    Place wanted;
    ShapesPtr shapes = Shapes::none();
    Detail detail = Detail::Operators;
    /// Those that show their operators, where layers are drawn.
    std::vector<LayerId> openLayers;

    bool operator==(const SceneRequest&) const = default;
};

/// A diagram with its geometry, ready to paint. It never changes, so any thread may use it.
struct Scene : Diagram, SceneRequest {
    /// These two are kept so that opening a group need not make them again. Both are null without groups.
    std::shared_ptr<const Diagram> flat;
    std::shared_ptr<const GroupTree> groups;
    /// From the origin, with a margin.
    Size size;
    /// The boxes that are frames.
    SpatialIndex frameIndex;

    std::vector<EdgeLabel> labels;
    std::vector<Stem> stems;
    std::size_t fallbackPieces = 0;
    /// All other boxes.
    SpatialIndex boxIndex;
    /// The edges, then the stems.
    SpatialIndex pathIndex;
    SpatialIndex labelIndex;
    /// A picture of it has exactly the shape of `size`, on one page.
    bool isWrapped = false;

    const Graph& graph() const { return (*model)[graphId]; }
    Rect bounds() const { return {0, 0, size.width, size.height}; }
    const Path& pathAt(Index index) const {
        return index < edges.size() ? edges[index].path : stems[index - edges.size()].path;
    }
};

using ScenePtr = std::shared_ptr<const Scene>;

/// What still holds of an `earlier` scene is used again. Throws Cancelled.
ScenePtr buildScene(const SceneRequest& request, const TextMetrics& metrics, const PlacePieces& placePieces,
                    const Scene* earlier = nullptr, const Progress& progress = {});

}  // namespace netloupe
