#pragma once

#include "core/pages/page_writer.h"
#include "core/pages/pages.h"

namespace netloupe {

/// The sections of what the user's own files say about these nodes and their results.
void writeAttachments(PageWriter& writer, const PageContext& context, GraphId graph, std::span<const NodeId> nodes,
                      std::span<const ValueId> results);

}  // namespace netloupe
