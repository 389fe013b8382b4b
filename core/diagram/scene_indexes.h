#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// Fills in the spatial indexes, once everything is in its place.
void addIndexes(Scene& scene);

}  // namespace netloupe
