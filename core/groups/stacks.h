#pragma once

#include "core/groups/structure.h"

namespace netloupe::groups {

/// Puts equal blocks that follow one another, singly or in pairs, into stacks. False if there are none.
bool stackEqualBlocks(std::vector<Item>& items, const FlowFacts& facts, Structure& structure);

/// Leaves the first block of each stack in it, and puts the others into a stack of their own.
void singleOutFirstBlocks(std::vector<Item>& items);

}  // namespace netloupe::groups
