#pragma once

#include "app/render/tints.h"
#include "core/analysis/findings.h"

namespace netloupe {

/// Colours each box by the cost of what it shows, in five steps that halve from the dearest box of the scene.
Tinter heatOf(FindingsPtr findings, Measure measure);

}  // namespace netloupe
