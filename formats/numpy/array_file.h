#pragma once

#include "core/model/graph.h"
#include "core/model/source.h"

namespace netloupe::numpy {

inline constexpr std::string_view arrayMark = "\x93NUMPY";

struct ArrayFile {
    Tensor tensor;
    /// Of an array of records, each as a tensor.
    Attributes fields;
    /// All that follows the header.
    ByteRange data;
    std::uint64_t neededBytes = 0;
    std::string version;
    /// It holds Python objects, so `data` is a pickle of the whole array.
    bool isPickled = false;
};

/// Reads the header of a .npy file. Throws FormatError.
ArrayFile readArrayFile(const ByteRange& file);

}  // namespace netloupe::numpy
