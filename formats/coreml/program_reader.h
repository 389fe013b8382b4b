#pragma once

#include "formats/building/graph_draft.h"
#include "formats/coreml/reading.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// Fills a graph from the default function of an ML program. Its other functions become further entry graphs.
void readProgram(GraphDraft& draft, const ProtoRecord& program, const ProtoRecord& description, const Reading& reading);

}  // namespace netloupe::coreml
