#include "core/text/encodings.h"

#include <algorithm>
#include <array>

#include <utf8.h>

namespace netloupe {

namespace {

struct WideEncoding {
    std::string_view name;
    std::size_t width;
    bool isBigEndian;

    char32_t unitAt(std::string_view bytes, std::size_t index) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < width; ++i) {
            unit = unit << 8U | static_cast<unsigned char>(bytes[index * width + (isBigEndian ? i : width - 1 - i)]);
        }
        return unit;
    }

    /// Every text format starts with ASCII. Without a byte-order mark it takes more of that to tell.
    bool fits(std::string_view head) const {
        const bool isMarked = head.size() >= width && unitAt(head, 0) == U'\uFEFF';
        const std::size_t needed = isMarked ? 2 : 16;
        if (head.size() < needed * width) {
            return false;
        }
        for (std::size_t index = isMarked ? 1 : 0; index < needed; ++index) {
            const char32_t unit = unitAt(head, index);
            if ((unit < ' ' || unit > '~') && unit != '\t' && unit != '\n' && unit != '\r') {
                return false;
            }
        }
        return true;
    }
};

}  // namespace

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

std::optional<std::string> whyUnreadableAsText(std::string_view head) {
    constexpr auto encodings = std::to_array<WideEncoding>(
        {{"UTF-32LE", 4, false}, {"UTF-32BE", 4, true}, {"UTF-16LE", 2, false}, {"UTF-16BE", 2, true}});
    for (const WideEncoding& encoding : encodings) {
        if (encoding.fits(head)) {
            return "this is text in " + std::string(encoding.name) + "; save it as UTF-8";
        }
    }
    return std::nullopt;
}

}  // namespace netloupe
