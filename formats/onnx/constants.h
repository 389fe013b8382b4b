#pragma once

#include "core/model/node.h"

namespace netloupe::onnx {

/// What a Constant node yields, whichever attribute gives it; null if that is up to a function's caller.
TensorPtr constantOf(const Node& node);

}  // namespace netloupe::onnx
