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
    constexpr std::size_t width = 60;
    constexpr std::size_t context = 12;
    std::array texts{shortened(before, width), shortened(after, width)};
    if (texts[0] == texts[1] && before != after) {
        // What differs was in the middle, so the texts now start shortly before it, at a whole character.
        std::size_t start = std::ranges::mismatch(before, after).in1 - before.begin();
        start -= std::min(start, context);
        while (start > 0 && (static_cast<unsigned char>(before[start]) & 0xC0U) == 0x80U) {
            --start;
        }
        texts = {"…" + shortened(before.substr(start), width), "…" + shortened(after.substr(start), width)};
    }
    if (texts[0] == texts[1]) {
        return fmt::format("{}: stored differently, though both read {}", shortened(label, width), texts[0]);
    }
    return fmt::format("{}: {} → {}", shortened(label, width), texts[0], texts[1]);
}

}  // namespace netloupe
