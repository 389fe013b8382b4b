#include "core/analysis/shapes/size_names.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/text/plain_text.h"

namespace netloupe {

bool meansUnknown(std::string_view symbol) {
    return symbol.empty() || symbol == "?" || symbol == "None";
}

bool isPlaceholderName(std::string_view symbol) {
    constexpr std::string_view endings[] = {"unk__", "_dim_", "DynamicDimension.", "__d"};
    const std::string_view stem = symbol.substr(0, symbol.find_last_not_of("0123456789") + 1);
    const auto endsStem = [&](std::string_view ending) { return stem.ends_with(ending); };
    return stem.size() < symbol.size() && std::ranges::any_of(endings, endsStem);
}

std::string openSizeStem(const Node& node, const Place& place, std::size_t output) {
    constexpr std::size_t longestType = 24;
    std::string type = lowerCase(node.shownType().substr(0, longestType));
    std::erase_if(type, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; });
    std::string stem = fmt::format("{}_{}", type, indexOf(place.node));
    if (place.graph != mainGraph) {
        stem += fmt::format("_g{}", indexOf(place.graph));
    }
    if (output > 0) {
        stem += fmt::format("_o{}", output);
    }
    return stem;
}

}  // namespace netloupe
