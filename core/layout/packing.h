#pragma once

#include "core/layout/routing.h"

namespace netloupe::layout {

/// Moves the parts side by side, onto further shelves if there are many, and returns the size of the whole.
Size packParts(const RankedGraph& graph, Drawing& drawing);

}  // namespace netloupe::layout
