#include "formats/pickle/literals.h"

#include <charconv>

#include "core/text/encodings.h"

namespace netloupe::pickle {
namespace {

char32_t hexadecimal(std::string_view digits) {
    unsigned number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    return number;
}

char unescaped(char escape) {
    switch (escape) {
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        default: return escape;
    }
}

}  // namespace

std::string decodeRawUnicode(std::string_view text) {
    std::u32string characters;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view escape = text.substr(i, 2);
        if (escape == "\\u" || escape == "\\U") {
            const std::size_t digits = escape == "\\u" ? 4 : 8;
            characters += hexadecimal(text.substr(i + 2, digits));
            i += digits + 1;
        } else {
            characters += static_cast<unsigned char>(text[i]);
        }
    }
    return utf8Of(characters);
}

std::string decodeQuoted(std::string_view text) {
    text = text.size() >= 2 ? text.substr(1, text.size() - 2) : text;
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\' || i + 1 == text.size()) {
            bytes += text[i];
        } else if (const char escape = text[++i]; escape == 'x') {
            bytes += static_cast<char>(hexadecimal(text.substr(i + 1, 2)));
            i += 2;
        } else {
            bytes += unescaped(escape);
        }
    }
    return bytes;
}

}  // namespace netloupe::pickle
