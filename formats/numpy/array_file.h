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
};

/// Reads the header of a .npy file. Throws FormatError.
ArrayFile readArrayFile(const ByteRange& file);

/// What the elements of that shape take. Throws FormatError if no array can be that large.
std::uint64_t bytesFor(std::span<const std::int64_t> shape, std::uint64_t width);

}  // namespace netloupe::numpy
