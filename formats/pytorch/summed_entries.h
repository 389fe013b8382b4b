#pragma once

#include <span>

#include "core/model/tensor.h"

namespace netloupe::pytorch {

/// Entries of a sparse tensor at one position add up. This gives its values, in which the last of them is their sum.
TensorData summedEntries(const Tensor& values, std::span<const std::uint64_t> positions, const std::stop_token& stop);

}  // namespace netloupe::pytorch
