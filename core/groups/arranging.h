#pragma once

#include "core/groups/flow.h"
#include "core/groups/item.h"
#include "core/groups/structure.h"
#include "core/model/progress.h"

namespace netloupe::groups {

/// Regroups items that are nested by scope until each level can be taken in at a glance: equal blocks form stacks, and
/// long runs are divided. Throws Cancelled.
void arrangeItems(std::vector<Item>& items, const FlowFacts& facts, Structure structure, const Progress& progress);

}  // namespace netloupe::groups
