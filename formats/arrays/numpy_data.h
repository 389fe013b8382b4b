#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// For one of NumPy's descriptors, such as "<f4" or "|S5".
DataType numpyType(std::string_view descriptor);

std::uint64_t numpyWidth(std::string_view descriptor);

/// Reads nothing yet. Data that does not fit becomes the tensor's problem.
Tensor numpyTensor(std::string_view descriptor, std::vector<std::int64_t> shape, bool columnMajor,
                   const ByteRange& bytes);

}  // namespace netloupe
