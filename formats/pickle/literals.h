#pragma once

#include <string>
#include <string_view>

/// The ways in which pickles write bytes and characters as text.
namespace netloupe::pickle {

/// Python's "raw-unicode-escape", as UTF-8.
std::string decodeRawUnicode(std::string_view text);

/// A quoted string as Python 2 prints it.
std::string decodeQuoted(std::string_view text);

}  // namespace netloupe::pickle
