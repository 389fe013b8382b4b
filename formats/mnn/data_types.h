#pragma once

#include "core/model/value_type.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mnn {

DataType dataTypeOf(std::int64_t number);

/// What the runtime computes with in its place: it has no booleans, and nothing wider than 32 bits.
DataType runtimeTypeOf(std::int64_t number);

/// For a Blob that only describes a tensor.
ValueType typeOfBlob(const FlatTable& blob);

}  // namespace netloupe::mnn
