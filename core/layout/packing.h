#pragma once

#include "core/layout/routing.h"

namespace netloupe::layout {

/// Moves the parts side by side, onto further shelves if there are many, and returns the size of the whole.
Size packParts(const RankedGraph& graph, Drawing& drawing);

/// Applies `map` to every point of a route.
template <class Map>
void transformRoute(Route& route, Map map) {
    route.path.transform(map);
    std::ranges::transform(route.labelSpots, route.labelSpots.begin(), map);
}

}  // namespace netloupe::layout
