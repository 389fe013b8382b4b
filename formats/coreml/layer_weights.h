#pragma once

#include "core/model/value.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// A layer's weight, from its WeightParams, which lack a shape. `layer` is the record of that type's parameters, and
/// `field` is where it has the weight.
Value weightOf(const ProtoRecord& weight, const std::string& type, const ProtoRecord& layer, const std::string& field);

}  // namespace netloupe::coreml
