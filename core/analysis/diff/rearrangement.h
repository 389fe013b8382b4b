#pragma once

#include <string>

#include "core/model/tensor.h"

namespace netloupe {

/// How a converter has moved the elements of a matrix.
struct Rearrangement {
    bool isTransposed = false;
    /// Unless it is 0, the two halves of the rows of each head are interleaved, as some runtimes want them for rotary
    /// embeddings.
    std::int64_t headSize = 0;
    /// The first model has the interleaved rows, and not the second.
    bool isReversed = false;

    /// Gives the second model's tensor the order of the first's.
    TensorPtr undone(const TensorPtr& tensor) const;
    /// Empty if nothing has moved.
    std::string text() const;
};

}  // namespace netloupe
