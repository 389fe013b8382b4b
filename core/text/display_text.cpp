#include "core/text/display_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text/encodings.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// C1 controls, separators and direction overrides could disguise a name, and XML forbids the last two.
bool isDisruptive(char32_t code) {
    return (code >= 0x80 && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xFFFE || code == 0xFFFF;
}

bool isControl(char32_t code) {
    return code < 0x20 || code == 0x7F;
}

}  // namespace

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte >= 0x20 && byte < 0x7F; })) {
        return std::string(text);
    }
    const std::u32string characters = charactersOf(text);
    if (std::ranges::none_of(characters, [](char32_t code) { return isControl(code) || isDisruptive(code); })) {
        return utf8Of(characters);
    }
    std::string result;
    for (const char32_t code : characters) {
        if (code == '\n') {
            result += "\\n";
        } else if (code == '\r') {
            result += "\\r";
        } else if (code == '\t') {
            result += "\\t";
        } else if (isControl(code)) {
            result += fmt::format("\\x{:02x}", std::uint32_t{code});
        } else if (isDisruptive(code)) {
            result += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            result += utf8Of({&code, 1});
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
    std::u32string characters = charactersOf(line);
    if (characters.size() > limit) {
        characters.erase(limit / 3, characters.size() - limit);
        characters[limit / 3] = U'…';
    }
    return utf8Of(characters);
}

std::string groupedDigits(std::uint64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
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

std::string capitalised(std::string_view phrase) {
    return upperCase(phrase.substr(0, 1)).append(phrase.substr(std::min<std::size_t>(phrase.size(), 1)));
}

std::string percentText(double share) {
    const double percent = 100 * share;
    return percent > 0 && percent < 0.1 ? fmt::format("{:.2g}%", percent) : fmt::format("{:.1f}%", percent);
}

std::string tallyText(const Tally& tally) {
    std::vector<std::pair<std::string, std::size_t>> ranked(tally.begin(), tally.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
    std::vector<std::string> texts;
    std::ranges::transform(ranked, std::back_inserter(texts), [](const auto& entry) {
        return groupedDigits(entry.second) + " × " + shortened(entry.first, 60);
    });
    return listedNames(texts);
}

std::string listedNames(std::span<const std::string> names) {
    constexpr std::size_t mostListed = 5;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), mostListed))) {
        list += (list.empty() ? "" : ", ") + shortened(name, 80);
    }
    return names.size() > mostListed ? fmt::format("{} and {} more", list, names.size() - mostListed) : list;
}

}  // namespace netloupe
