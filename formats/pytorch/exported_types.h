#pragma once

#include "core/model/value_type.h"
#include "formats/json/json_document.h"

namespace netloupe::pytorch {

/// For the number that an exported program has for a dtype.
DataType exportedType(std::int64_t number);

/// Sizes are SymPy's own notation, such as "Mul(Integer(2), Symbol('s0', positive=True))".
Dimension dimensionOf(const JsonValue& size);

}  // namespace netloupe::pytorch
