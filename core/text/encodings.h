#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace netloupe {

/// In both ways, what is no character becomes U+FFFD.
std::u32string charactersOf(std::string_view text);

std::string utf8Of(std::u32string_view characters);

/// The lowest byte of each character.
std::string latin1Of(std::string_view text);

/// Given the first 64 bytes of a file or more. Names the encoding if they are text in UTF-16 or UTF-32.
std::optional<std::string> whyUnreadableAsText(std::string_view head);

}  // namespace netloupe
