#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// One stretch of each tensor of a scan.
struct Chunk {
    /// The position of its first element.
    std::uint64_t first = 0;
    /// As the tensors' readers gave them, and as doubles. A complex number becomes its magnitude.
    std::array<std::span<const std::byte>, 2> elements;
    std::array<std::span<const double>, 2> numbers;
};

/// Adds what was found in one chunk to the result of the scan.
using ChunkMerge = std::function<void()>;

/// Reads one tensor, or two with equally many elements, once and in bounded memory. Several threads call `measure`
/// at once. What it returns is called for one chunk at a time and in their order, so that the result does not depend
/// on the threads. Throws Error or Cancelled.
void scanChunks(std::span<const Tensor* const> tensors, const Progress& progress,
                const std::function<ChunkMerge(const Chunk&)>& measure);

}  // namespace netloupe
