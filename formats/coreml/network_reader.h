#pragma once

#include "formats/building/graph_draft.h"
#include "formats/coreml/reading.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// Fills a graph from a neural network of any of the three kinds, and the description of its model.
void readNetwork(GraphDraft& draft, const ProtoRecord& network, const ProtoRecord& description, const Reading& reading);

}  // namespace netloupe::coreml
