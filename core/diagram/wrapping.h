#pragma once

#include "core/diagram/aspect.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// The scene in a picture of exactly this shape, cut into columns if it is long, or into rows if it flows right.
/// Boxes and edges keep their indices. Tags at the cuts, and the further parts of frames, are added as boxes.
ScenePtr wrapScene(const Scene& scene, Aspect aspect, const TextMetrics& metrics);

}  // namespace netloupe
