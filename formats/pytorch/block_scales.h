#pragma once

#include <optional>
#include <vector>

#include "core/model/value.h"

namespace netloupe::pytorch {

/// For codes with one scale, and perhaps one zero point, for each block of those sizes. Without sizes, the shape of the
/// scales tells them. Nothing if the parts do not fit.
std::optional<Quantization> blockScales(const std::vector<std::int64_t>& shape, const TensorPtr& scales,
                                        const TensorPtr& zeroPoints, std::vector<std::int64_t> blockSizes);

/// Scales of that shape, from the tiles in which NVIDIA's kernels take them. Null if their number does not fit.
TensorPtr unswizzled(const TensorPtr& scales, const std::vector<std::int64_t>& shape);

}  // namespace netloupe::pytorch
