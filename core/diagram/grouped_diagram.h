#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/diagram_text.h"
#include "core/groups/open_groups.h"

namespace netloupe {

/// The diagram with a frame for each open group, and one box in place of the content of each closed one. Edges between
/// the same two boxes merge if either is a group. `top` holds all the cards; it and the groups around it are not drawn.
Diagram groupDiagram(const Diagram& flat, DiagramText& text, const GroupTree& tree, const OpenGroups& open,
                     GroupId top = rootGroup);

}  // namespace netloupe
