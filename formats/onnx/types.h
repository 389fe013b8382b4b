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

}  // namespace netloupe::onnx
