#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// Breaks cycles, and gives each box its rank and order.
void assignRanks(RankedGraph& graph);

}  // namespace netloupe::layout
