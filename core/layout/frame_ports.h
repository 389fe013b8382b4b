#pragma once

#include "core/layout/rows.h"

/// Graphviz sees a frame as a plain box, and so can lead links to it in another order than that of its ports.
namespace netloupe::layout {

/// Swaps left and right if more links then lie on the side of the main path on which they meet a frame.
void mirrorToSuitPorts(const RankedGraph& graph, const Rows& rows, std::span<double> x);

/// Puts the few rows before the first frame, and those after the last, in line with the ports that they lead to.
void alignOuterRowsWithPorts(const RankedGraph& graph, const Rows& rows, std::span<double> x);

}  // namespace netloupe::layout
