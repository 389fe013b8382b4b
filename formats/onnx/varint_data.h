#pragma once

#include <cstddef>

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::onnx {

/// A packed protobuf field of integers, each cut to its lowest `width` bytes.
TensorData varintData(ByteRange field, std::size_t width);

}  // namespace netloupe::onnx
