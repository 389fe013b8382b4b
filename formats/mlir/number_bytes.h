#pragma once

#include "core/model/element_type.h"
#include "core/model/source.h"

namespace netloupe::mlir {

/// Appends the element that a decimal number, a truth value or a hexadecimal pattern of bits stands for. Of a complex
/// type, that is one half. Throws Error.
void appendElement(std::string& bytes, std::string_view literal, ElementType type);

/// The bytes that pairs of hexadecimal digits spell. Nothing is read yet.
ByteRange bytesSpelledBy(const ByteRange& digits);

}  // namespace netloupe::mlir
