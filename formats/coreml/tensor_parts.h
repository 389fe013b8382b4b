#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::coreml {

/// The elements of a tensor of bytes, which are read when the range is. Throws Error for any other tensor.
ByteRange bytesWithin(const TensorPtr& tensor);

/// The values where a mask of their shape is set, and zeros elsewhere.
TensorData maskedData(const TensorPtr& values, const TensorPtr& mask);

}  // namespace netloupe::coreml
