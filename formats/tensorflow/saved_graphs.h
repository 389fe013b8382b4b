#pragma once

#include "formats/protobuf/proto_record.h"
#include "formats/tensorflow/checkpoint.h"

namespace netloupe::tensorflow {

/// Adds a MetaGraph with its signatures and variables.
void readMetaGraph(Model& model, const ProtoRecord& meta, const Checkpoint& checkpoint, const Progress& progress);
/// The graph of TensorFlow.js, with the weights that its JSON lists.
Model readWebModel(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::tensorflow
