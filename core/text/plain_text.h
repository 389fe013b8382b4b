#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe {

/// The parts between separators, empty ones included. An empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Of ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);
/// Skips a byte-order mark and white space.
std::string_view withoutLeadingSpace(std::string_view text);

/// Whether the bytes have no control character other than white space.
bool looksLikeText(std::string_view bytes);

/// Nothing unless all of the text is such a number.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace netloupe
