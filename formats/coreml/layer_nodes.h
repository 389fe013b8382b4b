#pragma once

#include "core/model/graph.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// Gives a node, whose inputs and outputs are set, the type, attributes and weights of a layer of a neural network.
void describeLayer(Node& node, const ProtoRecord& layer, Graph& graph);

}  // namespace netloupe::coreml
