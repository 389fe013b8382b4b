#pragma once

#include "core/model/value.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// The type of a model's input or output, from its FeatureDescription. An image is its channels, height and width.
ValueType typeOfFeature(const ProtoRecord& feature);

/// Gives the value the feature's description, and what its type says beyond a dtype and a shape.
void describeFeature(Value& value, const ProtoRecord& feature);

}  // namespace netloupe::coreml
