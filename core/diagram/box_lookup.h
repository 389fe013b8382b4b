#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// The box that shows a node, or from which a value comes; noIndex if there is none.
Index boxOf(const Scene& scene, const Place& place);

/// The closed box or the frame of a group; noIndex if it has none.
Index boxOf(const Scene& scene, GroupId group);

/// The card or the frame of a layer; noIndex if it has none.
Index boxOf(const Scene& scene, LayerId layer);

/// The node at which a value is drawn, if there is one; otherwise the place itself.
Place drawnPlace(const Graph& graph, const Place& place);

/// Where to start reading: the first of the inputs that lead the way into the graph.
Index entryBox(const Scene& scene);

/// A frame can be far larger than the window, so its title stands for it.
Rect headOf(const Box& box);

/// The box within `area` that is nearest to its middle, or else any; noIndex only for an empty scene.
Index boxNearest(const Scene& scene, const Rect& area);

}  // namespace netloupe
