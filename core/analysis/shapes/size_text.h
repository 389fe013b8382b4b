#pragma once

#include <cstdint>
#include <string_view>

#include "core/model/value_type.h"

namespace netloupe {

/// Reads "1x3x224x224", also with commas or "×", and "scalar". Between commas or "×" a size can be a symbol or "?".
/// Throws Error.
Shape parseShape(std::string_view text);
std::int64_t parseSize(std::string_view text);

}  // namespace netloupe
