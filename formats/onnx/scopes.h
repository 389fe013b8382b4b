#pragma once

#include <string>

namespace netloupe::onnx {

namespace wire {
class NodeRecord;
}

/// The node's path of modules, as Node::scope wants it: from the metadata of PyTorch's dynamo exporter, or else from
/// a name such as "/model/layers.3/mlp/Mul".
std::string scopeOf(const wire::NodeRecord& node);

/// Empty unless the exporter has recorded it.
std::string moduleClassOf(const wire::NodeRecord& node);

}  // namespace netloupe::onnx
