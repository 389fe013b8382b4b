#include "app/window/tensors/tensor_slice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/attribute.h"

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
    for (int axis = 0; axis < std::ssize(index); ++axis) {
        index[axis] = axis == rowAxis ? row : axis == columnAxis ? column : index[axis];
    }
    return index;
}

std::uint64_t TensorSlice::elementAt(std::int64_t row, std::int64_t column) const {
    const std::vector<std::int64_t> index = indexAt(row, column);
    std::uint64_t element = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        element = element * shape[axis] + index[axis];
    }
    return element;
}

std::vector<Scalar> CellReader::read(const TensorSlice& slice, std::span<const std::int64_t> rows,
                                     std::span<const std::int64_t> columns, const std::stop_token& stop) {
    const std::lock_guard lock(mutex_);
    if (!reader_) {
        reader_ = tensor_->open(lifetime_.get_token());
    }
    std::vector<Scalar> cells;
    for (const std::int64_t row : rows) {
        throwIfCancelled(stop);
        for (const std::int64_t column : columns) {
            cells.push_back(readScalars(*reader_, tensor_->dtype.element, slice.elementAt(row, column), 1)[0]);
        }
    }
    return cells;
}

double magnitudeOf(const Scalar& scalar) {
    return std::visit(
        Overloaded{[](const std::string&) { return std::nan(""); },
                   []<class T>(const std::complex<T>& number) { return static_cast<double>(std::abs(number)); },
                   [](auto number) { return static_cast<double>(number); }},
        scalar);
}

}  // namespace netloupe
