#pragma once

#include "core/model/value.h"
#include "formats/mlir/syntax.h"

namespace netloupe::mlir {

/// A type that is no tensor or number is kept as its text.
ValueType typeSpelled(std::string_view text, const Definitions& definitions);

/// Null unless its elements are uniformly quantised. Throws FormatError.
std::shared_ptr<const Quantization> quantizationSpelled(std::string_view text, const Definitions& definitions);

}  // namespace netloupe::mlir
