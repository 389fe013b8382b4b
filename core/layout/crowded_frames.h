#pragma once

#include <span>

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// Cuts the links that cross a frame which would need too many ports. The main path stays whole, unless the frame is
/// mostly things that lie side by side, which are better packed than put into one row.
void cutLinksOfCrowdedFrames(RankedGraph& graph, std::span<const Index> parents);

}  // namespace netloupe::layout
