#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// Marks the boxes and links of the path that passes the most layers; docs/layout.md has the rule. Each connected part
/// has one, unless the graph `isOnePart`. `producersFirst` has all boxes, and the graph has no cycles.
void markMainPaths(RankedGraph& graph, std::span<const Index> producersFirst, const Buckets& incoming, bool isOnePart);

/// For each box, the most layers on a path that ends with it. Boxes in and after a cycle can get too few.
std::vector<Index> layersUpTo(const LayoutProblem& problem);

}  // namespace netloupe::layout
