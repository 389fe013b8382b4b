#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/model/tensor.h"

namespace netloupe {

// Each gives a tensor that reads another on demand. One without data passes on its problem.

/// `shape` must have the same number of elements.
TensorPtr reshaped(const TensorPtr& source, std::vector<std::int64_t> shape);

/// Axis i of the result is axis `order[i]` of the source, which holds numbers. `order` must list each axis once.
TensorPtr permuted(const TensorPtr& source, std::span<const std::size_t> order);

/// The order that undoes this one.
std::vector<std::size_t> inverseOf(std::span<const std::size_t> order);

}  // namespace netloupe
