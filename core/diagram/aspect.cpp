#include "core/diagram/aspect.h"

#include <charconv>
#include <cmath>
#include <numeric>

namespace netloupe {
namespace {

std::optional<int> hundredthsIn(std::string_view text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number, std::chars_format::fixed);
    if (parsed.ec != std::errc() || parsed.ptr != end || !(number >= 0.01 && number <= 10000)) {
        return std::nullopt;
    }
    return static_cast<int>(std::lround(number * 100));
}

}  // namespace

Aspect Aspect::of(int width, int height) {
    const int divisor = std::gcd(width, height);
    return {width / divisor, height / divisor};
}

Size Aspect::around(Size content) const {
    const double times = std::max({std::ceil(content.width / width), std::ceil(content.height / height), 1.0});
    return {times * width, times * height};
}

std::optional<Aspect> parseAspect(std::string_view text) {
    constexpr int mostUneven = 100;
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<int> width = hundredthsIn(text.substr(0, colon));
    const std::optional<int> height = hundredthsIn(text.substr(colon + 1));
    if (!width || !height || std::max(*width, *height) > mostUneven * std::min(*width, *height)) {
        return std::nullopt;
    }
    return Aspect::of(*width, *height);
}

}  // namespace netloupe
