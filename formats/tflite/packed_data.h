#pragma once

#include "formats/flat/flat_buffer.h"

/// The buffers that are more than a row of elements.
namespace netloupe::tflite {

/// `bytes` holds the values that are not left out, in the order that `sparsity` describes. Throws FormatError.
void attachSparseData(Tensor& tensor, const ByteRange& bytes, const FlatTable& sparsity);

/// `bytes` holds a count, then one more offset than that, then the strings.
void attachStrings(Tensor& tensor, const ByteRange& bytes);

}  // namespace netloupe::tflite
