#pragma once

#include "core/model/attribute.h"

namespace netloupe {

/// Reads protobuf's text form without a schema, so that every field is kept. A field that repeats is there each time.
/// Throws FormatError.
Attributes parseLooseText(std::string_view text);

}  // namespace netloupe
