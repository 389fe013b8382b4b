#pragma once

#include "formats/building/graph_draft.h"
#include "formats/executorch/program_data.h"

namespace netloupe::executorch {

/// Fills a graph from the payload of an XNNPACK delegate. Throws Error.
void readXnnpackGraph(GraphDraft& draft, const ByteRange& payload, ProgramData& data, const Progress& progress);

}  // namespace netloupe::executorch
