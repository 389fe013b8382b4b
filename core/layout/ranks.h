#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// Breaks cycles, marks the main paths, and gives each box its rank and order.
void assignRanks(RankedGraph& graph, bool isOnePart);

}  // namespace netloupe::layout
