#pragma once

#include <cstddef>

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// A packed protobuf field of integers, each cut to its lowest `width` bytes.
TensorData varintData(ByteRange field, std::size_t width);
std::uint64_t countVarints(const ByteRange& field, const std::stop_token& stop);

}  // namespace netloupe
