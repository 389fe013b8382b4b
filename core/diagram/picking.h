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

}  // namespace netloupe
