#pragma once

#include <vector>

#include "formats/pickle/allowance.h"
#include "formats/pickle/pickled_array.h"

namespace netloupe::pickle {

/// The tensors of an array that is not plain. Each field of a record is one, under its name; a masked array has "data"
/// and "mask". Python objects become numbers if all are numbers, and otherwise texts. Throws FormatError.
std::vector<Tensor> tensorsIn(const PickledArray& array, Allowance& allowance);

}  // namespace netloupe::pickle
