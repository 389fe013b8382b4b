#pragma once

#include <span>
#include <string_view>

#include "formats/format.h"

namespace netloupe {

std::span<const Format> allFormats();

/// Null if there is none.
const Format* formatWithId(std::string_view id);

}  // namespace netloupe
