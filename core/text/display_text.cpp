#include "core/text/display_text.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

namespace netloupe {
namespace {

bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// The code point at the start of `text` if it must not be shown as it is, else 0: C1 controls, separators and
/// direction overrides, which could disguise a name, and the two characters that XML forbids.
unsigned disruptiveCodePoint(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    if (byte(0) == 0xC2U && byte(1) >= 0x80U && byte(1) <= 0x9FU) {
        return byte(1);
    }
    if ((byte(0) & 0xF0U) != 0xE0U || (byte(1) & 0xC0U) != 0x80U || (byte(2) & 0xC0U) != 0x80U) {
        return 0;
    }
    const unsigned code = (byte(0) & 0x0FU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU);
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) || code >= 0xFFFE ? code : 0;
}

}  // namespace

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte >= 0x20 && byte < 0x7F; })) {
        return std::string(text);
    }
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '\n' || byte == '\r' || byte == '\t') {
            result += byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : "\\t";
        } else if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else if (const unsigned code = disruptiveCodePoint(text.substr(i))) {
            result += fmt::format("\\u{:04x}", code);
            i += code < 0x800 ? 1 : 2;
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string shortened(std::string_view text, std::size_t limit) {
    // No character is longer than four bytes, so the middle of a huge text need not be looked at.
    const std::size_t reach = 4 * limit;
    std::string line = text.size() > 2 * reach
                           ? printable(text.substr(0, reach)) + printable(text.substr(text.size() - reach))
                           : printable(text);
    if (line.size() <= limit) {
        return line;
    }
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool strayByte = starts.empty() || i - starts.back() >= 4;
        if (startsCharacter(line[i]) || strayByte) {
            starts.push_back(i);
        }
    }
    if (starts.size() <= limit) {
        return line;
    }
    const std::size_t front = limit / 3;
    return line.substr(0, starts[front]) + "…" + line.substr(starts[starts.size() - (limit - front - 1)]);
}

std::string groupedDigits(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", groupedDigits(count), noun, count == 1 ? "" : "s");
}

std::string byteSize(std::uint64_t bytes) {
    if (bytes < 1024) {
        return fmt::format("{} B", bytes);
    }
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; amount >= 1024; ++unit) {
        amount /= 1024;
    }
    return fmt::format("{:.1f} {}", amount, units[unit]);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string utf8Of(std::u32string_view characters) {
    std::u32string valid(characters);
    std::ranges::replace_if(
        valid, [](char32_t code) { return code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF); }, U'\uFFFD');
    return utf8::utf32to8(valid);
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    return result;
}

}  // namespace netloupe
