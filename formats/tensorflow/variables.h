#pragma once

#include "formats/protobuf/proto_record.h"
#include "formats/tensorflow/checkpoint.h"

namespace netloupe::tensorflow {

/// Gives the variables of that graph, and of the functions after it, their tensors. A function gets its variables as
/// its last arguments, and those become stored values wherever all its callers agree.
void attachVariables(Model& model, GraphId main, const Checkpoint& checkpoint, const ProtoRecord& objects);

}  // namespace netloupe::tensorflow
