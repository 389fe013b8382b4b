#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe {

/// One line that is safe in a terminal, a label or XML: control characters become escapes such as `\n`.
std::string printable(std::string_view text);

/// A printable line of at most `limit` characters. The middle goes, since the ends of a name tell it apart.
std::string shortened(std::string_view text, std::size_t limit);

/// 1234567 as "1,234,567".
std::string groupedDigits(std::uint64_t number);

/// "1 node", "2 nodes".
std::string counted(std::uint64_t count, std::string_view noun);

/// 1536 as "1.5 KiB".
std::string byteSize(std::uint64_t bytes);

/// The parts between separators, empty ones included. An empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// What is no character becomes U+FFFD.
std::string utf8Of(std::u32string_view characters);

/// Of ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

}  // namespace netloupe
