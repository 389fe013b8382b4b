#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// For each box, a box that stands for all those that near links connect it with.
std::vector<Index> findParts(const RankedGraph& graph);

/// Shifts the ranks of each connected part so that no two parts share one.
void separateParts(RankedGraph& graph);

/// Instead of that, keeps all in one part, with the ports in ranks of their own before and after the rest.
void pinPorts(RankedGraph& graph, std::span<const Index> entries, std::span<const Index> exits);

}  // namespace netloupe::layout
