#pragma once

#include "formats/onnx/attributes.h"

namespace netloupe::onnx {

// What records say of themselves beside their content, as metadata.

Attributes annotationsOf(const wire::ValueInfo& info);
Attributes annotationsOf(const wire::TensorRecord& tensor);

/// A record for each attribute that has a description, or holds a tensor that has one.
Attributes annotationsOf(const google::protobuf::RepeatedPtrField<wire::AttributeRecord>& attributes);

}  // namespace netloupe::onnx
