#pragma once

#include "core/model/graph.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::megengine {

/// Sets a value's dtype and quantisation from a DType table, if there is one.
void applyType(Value& value, const FlatTable& dtype);

/// The tensor of a Tensor table, whose elements are in `bytes`.
Tensor readTensor(const FlatTable& table, const ByteRange& bytes);

/// Adds the device and the format that a tensor's table states to the value's metadata, in place of earlier ones.
void addPlacement(Value& value, const FlatTable& table);

}  // namespace netloupe::megengine
