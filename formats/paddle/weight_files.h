#pragma once

#include "core/model/model.h"
#include "formats/paddle/program.h"

namespace netloupe::paddle {

/// Tensors that follow one another without names, as in a .pdiparams file. Of a damaged file it gives those before the
/// damage, and a warning.
std::vector<Tensor> readTensorRun(const ByteRange& file, std::vector<Warning>& warnings);

/// A combined file has the program's weights in the order of their names.
Weights namedInOrder(std::vector<Tensor> tensors, const Program& program, std::vector<Warning>& warnings);

/// What follows the program in a .nb file of that version. Throws FormatError.
Weights readLiteWeights(const ByteRange& bytes, int version);

}  // namespace netloupe::paddle
