#pragma once

#include "core/model/attribute.h"

namespace netloupe {

/// A number, a truth value, a list of those with commas between and perhaps brackets around, or else the text itself.
AttributeValue settingFromText(std::string_view text);

std::string_view withoutOuterSpace(std::string_view text);
/// What white space separates.
std::vector<std::string_view> wordsOf(std::string_view line);

/// Without a byte-order mark. Throws Error beyond 256 MiB.
std::string textOfFile(const ByteRange& file);

}  // namespace netloupe
