#pragma once

#include <cstdint>
#include <vector>

#include "core/tensor/elements.h"
#include "core/tensor/outliers.h"

namespace netloupe {

/// Two axes of a tensor as rows and columns, with a fixed position on each of the others.
struct TensorSlice {
    std::vector<std::int64_t> shape;
    /// -1 where the tensor has too few axes.
    int rowAxis = -1;
    int columnAxis = -1;
    std::vector<std::int64_t> position;

    /// The last two axes or, if those hold little, as in a convolution's kernel, the two longest.
    static TensorSlice opening(const std::vector<std::int64_t>& shape);
    std::int64_t rows() const { return rowAxis < 0 ? 1 : shape[rowAxis]; }
    std::int64_t columns() const { return columnAxis < 0 ? 1 : shape[columnAxis]; }
    std::vector<std::int64_t> indexAt(std::int64_t row, std::int64_t column) const;
    std::uint64_t elementAt(std::int64_t row, std::int64_t column) const;
    std::vector<std::int64_t> indexOfElement(std::uint64_t element) const;
    ElementPlane plane() const;
};

}  // namespace netloupe
