#pragma once

#include <functional>

#include "core/model/graph.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/tensors.h"

namespace netloupe::onnx {

using KeyValues = google::protobuf::RepeatedPtrField<wire::KeyValue>;

Attributes metadataOf(const KeyValues& entries);

bool holdsGraphs(const wire::AttributeRecord& record);

/// `readSubgraph` adds a graph that the attribute holds to the model.
Attribute readAttribute(const wire::AttributeRecord& record, TensorConverter& tensors, const Place& place,
                        const std::function<GraphId(const wire::GraphRecord&)>& readSubgraph);

/// Marks the attributes whose stored value is the operator's default.
void markDefaults(Node& node);

}  // namespace netloupe::onnx
