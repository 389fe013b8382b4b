#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// Gives a scene, whose request is set, its boxes, edges and groups. `earlier` may be null.
void chooseContent(Scene& scene, const Scene* earlier);

}  // namespace netloupe
