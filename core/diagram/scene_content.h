#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// Gives a scene, whose request is set, its boxes, edges and groups. `earlier` may be null. Throws Cancelled.
void chooseContent(Scene& scene, const Scene* earlier, const Progress& progress);

}  // namespace netloupe
