#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// What lies under the pointer: a box, perhaps with one of its rows, or an edge, or nothing.
struct Hit {
    Index box = noIndex;
    Index row = noIndex;
    Index edge = noIndex;

    bool operator==(const Hit&) const = default;
};

/// An edge is hit from as far as `reach`.
Hit pick(const Scene& scene, Point point, double reach);

/// The node or value that a hit stands for.
std::optional<Place> placeOf(const Scene& scene, const Hit& hit);

/// The box that shows a node, or from which a value comes; noIndex if there is none.
Index boxOf(const Scene& scene, const Place& place);

/// The node at which a value is drawn, if there is one; otherwise the place itself.
Place drawnPlace(const Graph& graph, const Place& place);

/// Where to start reading: the first of the inputs that lead the way into the graph.
Index entryBox(const Scene& scene);

/// The closed box or the frame of a group; noIndex if it has none.
Index boxOf(const Scene& scene, GroupId group);

enum class Heading : std::uint8_t { Left, Right, Up, Down };

/// Along the flow, the nearest box that an edge leads to. Across it, the next one in that row. noIndex if there is
/// none.
Index neighbourOf(const Scene& scene, Index box, Heading heading);

}  // namespace netloupe
