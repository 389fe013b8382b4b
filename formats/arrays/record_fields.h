#pragma once

#include "formats/arrays/numpy_data.h"

namespace netloupe {

struct RecordField {
    std::string name;
    std::string descriptor;
    /// Of a field that is itself a list.
    std::vector<std::int64_t> shape;
    /// In bytes, within a record.
    std::uint64_t start = 0;
};

/// That field of every record, under its name. Throws FormatError if it does not lie within a record.
Tensor fieldTensor(const RecordField& field, std::uint64_t recordSize, const ArrayLayout& layout,
                   const ByteRange& records);

}  // namespace netloupe
