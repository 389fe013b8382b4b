#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// For elements that are stored with their most significant byte first.
TensorData byteSwappedData(ElementType type, TensorData stored);

/// Gives `tensor` the elements that `strides`, counted in elements, pick from `bytes`, or else the reason why not.
void attachStridedData(Tensor& tensor, const ByteRange& bytes, std::vector<std::int64_t> strides);

std::vector<std::int64_t> columnMajorStrides(std::span<const std::int64_t> shape);

}  // namespace netloupe
