#pragma once

#include "core/model/attribute.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::tflite {

/// The entries of a FlexBuffers map, or nothing if the bytes are something else. The work is paid for by `owner`.
std::optional<Attributes> flexOptionsIn(const ByteRange& bytes, const FlatTable& owner);

}  // namespace netloupe::tflite
