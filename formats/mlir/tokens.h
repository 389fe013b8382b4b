#pragma once

#include <string>
#include <vector>

#include "formats/text/text_cursor.h"

namespace netloupe::mlir {

/// What a bare name may have besides letters and digits.
inline constexpr std::string_view nameSigns = ".$";

/// From an opening bracket of any kind to the one that closes it.
std::string_view takeBracketed(TextCursor& text);
/// A name, perhaps with "!" or "#" before it and angle brackets after it, or the type of a function.
std::string_view takeType(TextCursor& text);
/// One type, or any number in parentheses.
std::vector<std::string_view> takeTypes(TextCursor& text);
/// A name after "%", "@" or "^", with that sign.
std::string_view takeSignedName(TextCursor& text);
/// Skips a location if one follows. Returns the name that it starts with, or its alias; empty for a place in a file.
std::string_view takeLocation(TextCursor& text);
std::string unquoted(std::string_view escaped);

}  // namespace netloupe::mlir
