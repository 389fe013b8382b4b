#pragma once

#include "core/diagram/diagram.h"
#include "core/groups/open_groups.h"

namespace netloupe {

/// The diagram with a frame for each open group, and one box in place of the content of each closed one. Edges between
/// the same two boxes merge if either is a group.
Diagram groupDiagram(const Diagram& flat, const GroupTree& tree, const OpenGroups& open);

}  // namespace netloupe
