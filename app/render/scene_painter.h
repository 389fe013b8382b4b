#pragma once

#include "app/render/paint_options.h"
#include "app/render/surface.h"

namespace netloupe {

/// The one painter of the window and of every export. It leaves the background to the caller.
void paintScene(const Scene& scene, const PaintOptions& options, Surface& surface);

/// The lowest level of detail: boxes as plain spots. `pixel` is the size of a device pixel in the scene.
void paintDots(const Scene& scene, const PaintOptions& options, Size pixel, Surface& surface);

}  // namespace netloupe
