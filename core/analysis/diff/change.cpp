#include "core/analysis/diff/change.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {

std::string_view Change::verb() const {
    if (!places[0]) {
        return "added";
    }
    return places[1] ? "changed" : "removed";
}

void Change::note(std::string_view aspect, const std::string& detail) {
    constexpr std::size_t mostDetails = 12;
    if (std::ranges::find(what, aspect) == what.end()) {
        what.push_back(aspect);
    }
    if (details.size() < mostDetails) {
        details.push_back(shortened(detail, 200));
    }
}

void Change::noteTypes(const std::string& label, const ValueType& one, const ValueType& other) {
    const bool dtypesDiffer = !one.dtype.name().empty() && !other.dtype.name().empty() && one.dtype != other.dtype;
    const bool compositesDiffer = one.isKnown() && other.isKnown() && one.composite != other.composite;
    if (dtypesDiffer || compositesDiffer) {
        note("dtypes", beforeAndAfter(label, typeText(one), typeText(other)));
    }
    const auto sameSize = [](const Dimension& left, const Dimension& right) { return left.size == right.size; };
    if (one.shape && other.shape && !std::ranges::equal(*one.shape, *other.shape, sameSize)) {
        note("shapes", beforeAndAfter(label, shapeText(*one.shape), shapeText(*other.shape)));
    }
}

std::string beforeAndAfter(std::string_view label, std::string_view before, std::string_view after) {
    return fmt::format("{}: {} → {}", shortened(label, 60), shortened(before, 60), shortened(after, 60));
}

}  // namespace netloupe
