#include "core/text/release.h"

#include <charconv>

namespace netloupe {

std::optional<Release> releaseIn(std::string_view text) {
    const std::size_t start = text.find_first_of("0123456789");
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    Release release{};
    const char* next = text.data() + start;
    const char* const end = text.data() + text.size();
    for (int& part : release) {
        next = std::from_chars(next, end, part).ptr;
        if (next == end || *next++ != '.') {
            break;
        }
    }
    return release;
}

}  // namespace netloupe
