#pragma once

#include "core/groups/group_tree.h"

namespace netloupe {

/// By group. A group within a closed one keeps its state.
using OpenGroups = std::vector<bool>;

/// Opens what holds most of `top`, as long as about 50 boxes suffice. A stack of layers shows its first block.
OpenGroups openAsOverview(const GroupTree& tree, GroupId top = rootGroup);
OpenGroups openToDepth(const GroupTree& tree, int depth);
/// Opens the group and all that enclose it.
void openWithAncestors(const GroupTree& tree, GroupId group, OpenGroups& open);

/// `fresh`, but with the state that each group of the same path had in an earlier version of the model.
OpenGroups carriedOver(const GroupTree& before, const OpenGroups& wasOpen, const GroupTree& after, OpenGroups fresh);

/// Opens or closes the group. What a stack is made of is why one opens it, so its first block opens with it.
void toggleGroup(const GroupTree& tree, GroupId group, OpenGroups& open);
/// Opens the groups that have both marked and unmarked nodes. The others say all there is to say while they are closed.
void openWhereMixed(const GroupTree& tree, const Graph& graph, const std::vector<bool>& marked, OpenGroups& open);

}  // namespace netloupe
