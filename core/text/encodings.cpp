#include "core/text/encodings.h"

#include <algorithm>

#include <utf8cpp/utf8.h>

namespace netloupe {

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

}  // namespace netloupe
