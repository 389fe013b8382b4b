#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/model/tensor.h"

namespace netloupe {

/// Finds the row-major position of each stored value. It is called only when someone reads the tensor.
using SparsePositions = std::function<std::vector<std::uint64_t>(const std::stop_token&)>;

/// A tensor of `elementCount` zeros, or empty strings, but for `values` at `positions`.
TensorData sparseData(ElementType type, std::uint64_t elementCount, TensorData values, SparsePositions positions);

}  // namespace netloupe
