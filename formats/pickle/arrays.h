#pragma once

#include "core/model/graph.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// For a pickled numpy.dtype, or a class such as numpy.int8.
DataType numpyTypeOf(const Object& dtype);

/// The value that a pickled NumPy array or scalar stands for, without a name; nothing for any other object.
std::optional<Value> numpyValueOf(const Object& object);

}  // namespace netloupe::pickle
