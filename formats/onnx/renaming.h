#pragma once

#include <map>
#include <string>

namespace netloupe::onnx {

namespace wire {
class GraphRecord;
}

/// All at once, so two values can swap names. Subgraphs follow. Throws Error if two values would have one name.
void renameValues(wire::GraphRecord& graph, const std::map<std::string, std::string>& newNames);

}  // namespace netloupe::onnx
