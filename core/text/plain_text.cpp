#include "core/text/plain_text.h"

#include <algorithm>
#include <locale>

#include <utf8cpp/utf8.h>

namespace netloupe {
namespace {

const std::ctype<char>& asciiLetters() {
    static const auto& letters = std::use_facet<std::ctype<char>>(std::locale::classic());
    return letters;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::u32string charactersOf(std::string_view text) {
    return utf8::utf8to32(utf8::replace_invalid(text));
}

std::string utf8Of(std::u32string_view characters) {
    std::u32string valid(characters);
    std::ranges::replace_if(
        valid, [](char32_t code) { return code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF); }, U'\uFFFD');
    return utf8::utf32to8(valid);
}

std::string latin1Of(std::string_view text) {
    const std::string valid = utf8::replace_invalid(text);
    std::string bytes;
    utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(bytes));
    return bytes;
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
