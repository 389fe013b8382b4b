#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::gguf {

/// The bytes that a tensor of ggml's type `number` takes; nothing for an unknown type or an impossible shape.
std::optional<std::uint64_t> storedSizeOf(std::uint32_t number, std::span<const std::int64_t> shape);

/// Gives a tensor its dtype and encoding, and its data from the start of `bytes` or else the reason why not. Its shape
/// and storedBytes are set.
void attachTypedData(Tensor& tensor, std::uint32_t number, const ByteRange& bytes, bool isBigEndian);

}  // namespace netloupe::gguf
