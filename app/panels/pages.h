#pragma once

#include "app/panels/page.h"
#include "core/analysis/findings.h"
#include "core/groups/group_tree.h"

namespace netloupe {

// These may read a few bytes of the file, so they run in the background.

/// The model as a whole for the main graph, and otherwise that graph.
void writeGraphPage(PageWriter& writer, const Findings& findings, GraphId id);
void writeNodePage(PageWriter& writer, const Findings& findings, GraphId graph, NodeId node);
void writeValuePage(PageWriter& writer, const Findings& findings, GraphId graphId, ValueId id);

void writeGroupPage(PageWriter& writer, const Findings& findings, GraphId graphId, const GroupTree& tree, GroupId id);

}  // namespace netloupe
