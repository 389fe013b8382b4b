#include "core/analysis/shapes/size_text.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/analysis/shapes/fact.h"
#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {

std::int64_t parseSize(std::string_view text) {
    const std::int64_t size = parseNumber<std::int64_t>(text).value_or(-1);
    if (size < 0) {
        throw Error(fmt::format("'{}' is not a size", shortened(text, 40)));
    }
    return size;
}

Shape parseShape(std::string_view text) {
    std::string list(text);
    RE2::GlobalReplace(&list, "×", ",");
    const bool takesSymbols = list.find(',') != std::string::npos || list.find_first_of("0123456789") != 0;
    Shape shape;
    for (std::string_view part : split(list, takesSymbols ? ',' : 'x')) {
        part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
        part = part.substr(0, part.find_last_not_of(' ') + 1);
        const bool isSymbol = takesSymbols && !part.empty() && part.find_first_of("-0123456789") != 0;
        if (part == "?") {
            shape.emplace_back();
        } else if (isSymbol) {
            shape.push_back({-1, std::string(part)});
        } else {
            shape.push_back({parseSize(part), {}});
        }
    }
    if (shape.empty() || shape.size() > mostAxes) {
        throw Error(fmt::format("'{}' is not a shape such as 1x3x224x224", shortened(text, 40)));
    }
    return text == "scalar" ? Shape() : shape;
}

}  // namespace netloupe
