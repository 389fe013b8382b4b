#pragma once

#include "core/model/graph.h"

namespace netloupe {

/// The real values of a stored tensor of codes, as float32. Nothing is read yet; if the parameters do not fit the
/// tensor, the result has that as its problem.
TensorPtr dequantized(const TensorPtr& codes, const Quantization& quantization);

/// The codes that stand for real values, as int32, within the range of an integer `type` of at most 16 bits.
TensorPtr quantized(const TensorPtr& reals, const Quantization& quantization, ElementType type);

/// Without zero points if all are 0. Several entries lie along `axis`.
Quantization linearQuantization(const std::vector<float>& scales, const std::vector<float>& zeroPoints,
                                std::optional<std::int64_t> axis = {});

}  // namespace netloupe
