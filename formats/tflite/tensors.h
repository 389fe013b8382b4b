#pragma once

#include <unordered_map>

#include "formats/building/data_problems.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::tflite {

/// Turns the tensor records of one file into values.
class TensorTable {
public:
    TensorTable(const FlatTable& root, ByteRange file, DataProblems& problems);

    /// Entry `number` of a subgraph's tensors.
    Value valueOf(const FlatVector& tensors, std::int64_t number, const Place& place);
    /// Empty for a buffer without data. Throws FormatError.
    ByteRange bufferAt(std::int64_t number) const;

private:
    TensorPtr dataOf(const FlatTable& record, const Place& place);
    std::optional<Quantization> quantizationOf(const FlatTable& record, const FlatVector& tensors, const Place& place);

    FlatTable root_;
    ByteRange file_;
    DataProblems& problems_;
    std::unordered_map<std::int64_t, FlatTable> external_;
    /// Graphs share weights by naming the same buffer.
    std::unordered_map<std::int64_t, TensorPtr> byBuffer_;
};

}  // namespace netloupe::tflite
