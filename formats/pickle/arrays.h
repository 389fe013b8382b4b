#pragma once

#include "core/model/graph.h"
#include "formats/pickle/pickled_array.h"

namespace netloupe::pickle {

/// For a pickled numpy.dtype, or a class such as numpy.int8.
DataType numpyTypeOf(const Object& dtype);

/// Whether it is one tensor as it is stored, without records, objects or a mask.
bool isPlain(const PickledArray& array);

Tensor plainTensorOf(const PickledArray& array);

/// The value that a plain array or scalar stands for, without a name; nothing for any other object.
std::optional<Value> numpyValueOf(const Object& object);

}  // namespace netloupe::pickle
