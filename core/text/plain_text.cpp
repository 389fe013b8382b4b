#include "core/text/plain_text.h"

#include <algorithm>
#include <locale>

namespace netloupe {
namespace {

const std::ctype<char>& asciiLetters() {
    static const auto& letters = std::use_facet<std::ctype<char>>(std::locale::classic());
    return letters;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    parts.reserve(std::ranges::count(text, separator) + 1);
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    asciiLetters().tolower(result.data(), result.data() + result.size());
    return result;
}

std::string upperCase(std::string_view text) {
    std::string result(text);
    asciiLetters().toupper(result.data(), result.data() + result.size());
    return result;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view withoutLeadingSpace(std::string_view text) {
    text = withoutByteOrderMark(text);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool looksLikeText(std::string_view bytes) {
    return std::ranges::none_of(bytes, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); });
}

}  // namespace netloupe
