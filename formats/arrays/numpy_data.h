#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// For one of NumPy's descriptors, such as "<f4" or "|S5".
DataType numpyType(std::string_view descriptor);

std::uint64_t numpyWidth(std::string_view descriptor);
/// Python objects have no bytes of their own, and are pickled.
bool isObjectType(std::string_view descriptor);

/// What the elements of that shape take. Throws FormatError if no array can be that large.
std::uint64_t bytesFor(std::span<const std::int64_t> shape, std::uint64_t width);

/// How the elements of an array lie in its bytes.
struct ArrayLayout {
    std::vector<std::int64_t> shape;
    /// In elements.
    std::vector<std::int64_t> strides;

    static ArrayLayout of(std::vector<std::int64_t> shape, bool columnMajor);
};

/// Reads nothing yet. Data that does not fit becomes the tensor's problem.
Tensor numpyTensor(std::string_view descriptor, const ArrayLayout& layout, const ByteRange& bytes);

}  // namespace netloupe
