#pragma once

#include <string>

#include "core/model/operator_info.h"

namespace netloupe::onnx {

/// The address of the operator's description.
std::string referenceFor(const OperatorInfo& info);

}  // namespace netloupe::onnx
