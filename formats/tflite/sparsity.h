#pragma once

#include "formats/flat/flat_buffer.h"

namespace netloupe::tflite {

/// `bytes` holds the values that are not left out, in the order that `sparsity` describes. Throws FormatError.
void attachSparseData(Tensor& tensor, const ByteRange& bytes, const FlatTable& sparsity);

}  // namespace netloupe::tflite
