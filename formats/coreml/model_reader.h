#pragma once

#include "formats/coreml/reading.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// From the record Model, of any kind.
void readModel(const ProtoRecord& root, const Reading& reading);

}  // namespace netloupe::coreml
