#pragma once

#include "core/layout/ranked_graph.h"

namespace netloupe::layout {

/// For each box, the rank to which it rises because it is on the main path, or on a branch of layers that leaves it,
/// as a detector's head does; nothing if it stays with its consumer. All boxes must have sunk as far as they can.
std::vector<std::optional<std::int32_t>> ranksOfBranches(const RankedGraph& graph,
                                                         std::span<const Index> producersFirst, const Buckets& incoming,
                                                         const Buckets& outgoing);

}  // namespace netloupe::layout
