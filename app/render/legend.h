#pragma once

#include "app/render/surface.h"
#include "app/render/tints.h"

namespace netloupe {

/// One line, low enough for the margin of a picture.
void paintLegend(const Tints& tints, Point corner, const Theme& theme, Surface& surface);

/// The scene, widened if the legend needs more room. `tints` may be null.
Rect pictureBounds(const Scene& scene, const Tints* tints);

}  // namespace netloupe
