#pragma once

#include "core/model/node.h"

namespace netloupe::mlir {

/// Gives a node, whose type, inputs and attributes are set, its row: of our table, or of TensorFlow's or its Lite's.
void describeOperation(Node& node);

/// For an operation of any dialect that only holds a tensor.
void describeConstant(Node& node);

}  // namespace netloupe::mlir
