#pragma once

#include <mutex>

#include "core/tensor/elements.h"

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
};

/// Lets jobs share one reader, since opening a compressed tensor can mean decoding all of it.
class CellReader {
public:
    explicit CellReader(TensorPtr tensor) : tensor_(std::move(tensor)) {}

    const Tensor& tensor() const { return *tensor_; }
    /// Row by row.
    std::vector<Scalar> read(const TensorSlice& slice, std::span<const std::int64_t> rows,
                             std::span<const std::int64_t> columns, const std::stop_token& stop);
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
