#pragma once

#include <QImage>

#include "app/render/writers.h"

namespace netloupe {

/// Qt's rasteriser is unreliable beyond 32,767 pixels.
inline constexpr int longestTile = 8192;

QSize pixelsOf(const ExportTask& task);

/// `count` rows of the picture's pixels, from `top` down.
QImage paintRows(const ExportTask& task, int top, int count);

}  // namespace netloupe
