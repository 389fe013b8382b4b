#include "app/window/tensors/tensor_slice.h"

#include <algorithm>
#include <numeric>

namespace netloupe {

TensorSlice TensorSlice::opening(const std::vector<std::int64_t>& shape) {
    constexpr std::int64_t fewCells = 64;
    TensorSlice slice{shape, shape.empty() ? -1 : 0, -1, std::vector<std::int64_t>(shape.size())};
    if (shape.size() > 1) {
        std::vector<int> axes(shape.size());
        std::iota(axes.begin(), axes.end(), 0);
        if (elementCountOf(std::span(shape).last(2)).value_or(0) < fewCells) {
            std::ranges::stable_sort(axes, {}, [&](int axis) { return shape[axis]; });
        }
        std::tie(slice.rowAxis, slice.columnAxis) = std::minmax(axes.back(), axes[axes.size() - 2]);
    }
    return slice;
}

std::vector<std::int64_t> TensorSlice::indexAt(std::int64_t row, std::int64_t column) const {
    std::vector<std::int64_t> index = position;
    if (rowAxis >= 0) {
        index[rowAxis] = row;
    }
    if (columnAxis >= 0) {
        index[columnAxis] = column;
    }
    return index;
}

std::vector<std::int64_t> TensorSlice::indexOfElement(std::uint64_t element) const {
    std::vector<std::int64_t> index(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        index[axis] = static_cast<std::int64_t>(element % shape[axis]);
        element /= shape[axis];
    }
    return index;
}

ElementPlane TensorSlice::plane() const {
    const std::uint64_t first = elementAt(0, 0);
    return {first, {rows(), columns()}, {elementAt(1, 0) - first, elementAt(0, 1) - first}};
}

std::uint64_t TensorSlice::elementAt(std::int64_t row, std::int64_t column) const {
    const std::vector<std::int64_t> index = indexAt(row, column);
    std::uint64_t element = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        element = element * shape[axis] + index[axis];
    }
    return element;
}

}  // namespace netloupe
