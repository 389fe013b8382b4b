#pragma once

#include "core/layout/cutting.h"

namespace netloupe::layout {

/// Moves the rows sideways until the main path runs along x = 0 through all pieces and frames.
void straightenMainPath(const RankedGraph& graph, const Rows& rows, const Cutting& cutting, std::span<double> x);

}  // namespace netloupe::layout
