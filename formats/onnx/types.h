#pragma once

#include <cstdint>

#include "core/model/value_type.h"

namespace netloupe::onnx {

namespace wire {
class TypeRecord;
}

/// A number newer than we know is named "type 27".
DataType dataTypeOf(std::int64_t number);

ValueType valueTypeOf(const wire::TypeRecord& record);

/// For a tensor, or a sequence of tensors of any shape. False if the dtype or a tensor's rank is unknown.
bool writeValueType(const ValueType& type, wire::TypeRecord& record);

}  // namespace netloupe::onnx
