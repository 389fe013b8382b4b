#pragma once

#include "formats/mlir/syntax.h"

namespace netloupe::mlir {

/// `content` is what "dense<" encloses, and lies within the file's text. Long lists are parsed when they are read.
TensorPtr denseTensor(std::string_view content, const ValueType& type, const Definitions& definitions);

/// For "dense_resource<name>".
TensorPtr resourceTensor(std::string_view name, const ValueType& type, const Definitions& definitions);

}  // namespace netloupe::mlir
