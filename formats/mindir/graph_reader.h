#pragma once

#include "formats/containers/model_folder.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::mindir {

/// From the record Model: its graph, and its functions.
void readGraphs(Model& model, const ProtoRecord& root, const ModelFolder& folder, const Progress& progress);

}  // namespace netloupe::mindir
