#pragma once

#include "formats/protobuf/proto_record.h"

namespace netloupe::tensorflow {

/// Adds the graph and then its functions to the model, and gives the first. `outputs` are the names of results, or else
/// all that nothing uses is one.
GraphId readGraph(Model& model, const ProtoRecord& graph, const std::vector<std::string>& outputs,
                  const Progress& progress);

}  // namespace netloupe::tensorflow
