#include "app/window/tensors/cell_reader.h"

#include <cmath>

#include "core/model/attribute.h"
#include "core/model/overloaded.h"
#include "core/text/display_text.h"

namespace netloupe {

const Scalar* CellBlock::find(Cell cell) const {
    const std::int64_t row = cell.row - corner.row;
    const std::int64_t column = cell.column - corner.column;
    const bool isWithin = row >= 0 && row < size.row && column >= 0 && column < size.column;
    return isWithin ? &values[row * size.column + column] : nullptr;
}

std::string CellBlock::text() const {
    std::string text;
    for (std::int64_t index = 0; index < std::ssize(values); ++index) {
        if (index > 0) {
            text += index % size.column == 0 ? '\n' : '\t';
        }
        text += printable(scalarText(values[index]));
    }
    return text;
}

CellBlock CellReader::readBlock(const TensorSlice& slice, Cell corner, Cell size, const std::stop_token& stop) {
    const std::lock_guard lock(mutex_);
    if (!reader_) {
        reader_ = tensor_->open(lifetime_.get_token());
    }
    std::vector<Scalar> cells;
    for (std::int64_t row = corner.row; row < corner.row + size.row; ++row) {
        throwIfCancelled(stop);
        for (std::int64_t column = corner.column; column < corner.column + size.column; ++column) {
            cells.push_back(readScalars(*reader_, tensor_->dtype.element, slice.elementAt(row, column), 1)[0]);
        }
    }
    return {corner, size, std::move(cells)};
}

double magnitudeOf(const Scalar& scalar) {
    return std::visit(
        Overloaded{[](const std::string&) { return std::nan(""); },
                   []<class T>(const std::complex<T>& number) { return static_cast<double>(std::abs(number)); },
                   [](auto number) { return static_cast<double>(number); }},
        scalar);
}

}  // namespace netloupe
