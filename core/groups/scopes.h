#pragma once

#include "core/groups/flow.h"
#include "core/groups/item.h"
#include "core/model/progress.h"

namespace netloupe::groups {

/// Nests the nodes by scope, with the parts of each in the order of the flow. A node without a scope joins that of
/// its consumers, and a scope that a path leaves and enters again is split.
std::vector<Item> nestByScope(const FlowFacts& facts, const Progress& progress);

}  // namespace netloupe::groups
