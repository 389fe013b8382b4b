#pragma once

#include "core/tensor/coded_input.h"

namespace netloupe::onnx {

// The weights that ONNX Runtime's own operators pack. Each throws Error if its parts do not fit.

/// Of MatMulNBits, as K by N.
DecodedInput unpackBlockedMatrix(const CodedInput& input);

/// Of MatMulBnb4, as the matrix that the data is multiplied by.
DecodedInput unpackCodebookMatrix(const CodedInput& input);

/// Of GatherBlockQuantized.
DecodedInput unpackBlockedTable(const CodedInput& input);

}  // namespace netloupe::onnx
