#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/model/progress.h"
#include "core/model/tensor.h"
#include "core/vectors/kernels.h"

namespace netloupe {

/// One stretch of one tensor.
class Stretch {
public:
    void read(TensorReader& reader, ElementType type, std::uint64_t first, std::size_t count);

    std::size_t size() const { return count_; }
    /// As the tensor's reader gave them.
    std::span<const std::byte> elements() const { return elements_; }
    /// Made when they are first asked for. A complex number becomes its magnitude.
    std::span<const double> numbers() const;
    /// The elements if the vector loops can take them, or else the numbers.
    vectors::Reals reals() const;

private:
    ElementType type_ = ElementType::Unknown;
    std::size_t count_ = 0;
    std::vector<std::byte> elements_;
    mutable std::vector<double> numbers_;
    mutable bool hasNumbers_ = false;
};

/// The same stretch of each tensor of a scan.
struct Chunk {
    /// The position of its first element.
    std::uint64_t first = 0;
    std::array<Stretch, 2> sides;
};

/// Adds what was found in one chunk to the result of the scan.
using ChunkMerge = std::function<void()>;

/// Reads one tensor, or two with equally many elements, once and in bounded memory. Several threads call `measure`
/// at once. What it returns is called for one chunk at a time and in their order, so that the result does not depend
/// on the threads. Throws Error or Cancelled.
void scanChunks(std::span<const Tensor* const> tensors, const Progress& progress,
                const std::function<ChunkMerge(const Chunk&)>& measure);

}  // namespace netloupe
