#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <stop_token>

#include "app/window/tensors/tensor_slice.h"
#include "core/tensor/elements.h"

namespace netloupe {

struct Cell {
    std::int64_t row = 0;
    std::int64_t column = 0;
};

/// A rectangle of a slice's cells, as they were read.
struct CellBlock {
    Cell corner;
    Cell size;
    /// Row by row.
    std::vector<Scalar> values;

    /// Null for a cell outside it.
    const Scalar* find(Cell cell) const;
    /// With tabs and line breaks between the values, as a spreadsheet takes them.
    std::string text() const;
};

/// Lets jobs share one reader, since opening a compressed tensor can mean decoding all of it.
class CellReader {
public:
    explicit CellReader(TensorPtr tensor) : tensor_(std::move(tensor)) {}

    const Tensor& tensor() const { return *tensor_; }
    CellBlock readBlock(const TensorSlice& slice, Cell corner, Cell size, const std::stop_token& stop);
    /// Gives up opening the tensor.
    void abandon() { lifetime_.request_stop(); }

private:
    TensorPtr tensor_;
    std::stop_source lifetime_;
    std::mutex mutex_;
    std::unique_ptr<TensorReader> reader_;
};

/// NaN for a string.
double magnitudeOf(const Scalar& scalar);

}  // namespace netloupe
