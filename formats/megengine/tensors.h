#pragma once

#include "core/model/graph.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::megengine {

/// Sets a value's dtype and quantisation from a DType table, if there is one.
void applyType(Value& value, const FlatTable& dtype);

/// The tensor of a Tensor table, whose elements are in `bytes`.
Tensor readTensor(const FlatTable& table, const ByteRange& bytes);

}  // namespace netloupe::megengine
