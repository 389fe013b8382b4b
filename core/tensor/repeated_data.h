#pragma once

#include "core/model/tensor.h"

namespace netloupe {

/// Gives `tensor` the first `count` elements of `leading`, and the last of them for all the rest. Without any, it has
/// zeros. Its storedBytes must be set.
void attachRepeatedData(Tensor& tensor, TensorData leading, std::uint64_t count);
}  // namespace netloupe
