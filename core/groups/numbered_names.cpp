#include "core/groups/numbered_names.h"

#include <algorithm>

#include "core/text/plain_text.h"

namespace netloupe {
namespace {

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

}  // namespace

std::string rangeName(std::string_view first, std::string_view last) {
    constexpr std::string_view to = " to ";
    first = first.substr(0, first.find(to));
    if (const std::size_t end = last.rfind(to); end != std::string_view::npos) {
        return std::string(first).append(last.substr(end));
    }
    std::size_t common = std::ranges::mismatch(first, last).in1 - first.begin();
    while (common > 0 && isDigit(last[common - 1])) {
        --common;
    }
    const bool numbered = common < last.size() && isDigit(last[common]);
    return std::string(first).append(to).append(last.substr(numbered ? common : 0));
}

std::string_view baseName(std::string_view name) {
    const std::size_t open = name.rfind(" (");
    const bool isNumbered = open != std::string_view::npos && name.ends_with(')') &&
                            parseNumber<int>(name.substr(open + 2, name.size() - open - 3));
    return isNumbered ? name.substr(0, open) : name;
}

std::string stemOf(std::string name) {
    std::erase_if(name, [](char character) { return isDigit(character) || character == '_'; });
    return name;
}

}  // namespace netloupe
