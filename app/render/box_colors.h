#pragma once

#include "app/render/paint_options.h"

namespace netloupe {

CardColors colorsOf(const Scene& scene, Index index, const PaintOptions& options);

/// The colour within a frame, which alternates with its depth. That of the canvas for noIndex.
QColor backgroundOf(const Scene& scene, Index frame, const Theme& theme);

}  // namespace netloupe
