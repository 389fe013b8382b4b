#pragma once

#include <optional>

#include "core/model/source.h"

namespace netloupe {

/// What a file appears to be, such as "a Core ML model", if it is in a format for which there is no reader.
std::optional<std::string_view> foreignFormatOf(const ByteRange& file);

/// The same by name alone, for files that have no marks.
std::optional<std::string_view> foreignFormatNamed(std::string_view name);

/// What to tell the user, given what one of those says.
std::string notSupported(std::string_view what);

}  // namespace netloupe
