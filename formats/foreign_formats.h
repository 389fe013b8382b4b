#pragma once

#include <optional>

#include "core/model/source.h"

namespace netloupe {

/// What the file appears to be, if that is a format which Netloupe does not read.
std::optional<std::string_view> foreignFormatOf(const ByteRange& file);

std::string notSupported(std::string_view what);

}  // namespace netloupe
