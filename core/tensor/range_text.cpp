#include "core/tensor/range_text.h"

#include <cstdint>

#include "core/model/meaning.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// Empty for an ordinary number.
std::string_view wordForBound(std::string_view digits) {
    const std::int64_t number = parseNumber<std::int64_t>(digits).value_or(0);
    if (number == INT64_MAX || number == INT32_MAX) {
        return "end";
    }
    return number <= -INT64_MAX || number == INT32_MIN || number == -INT32_MAX ? "start" : "";
}

}  // namespace

bool inputEndsRange(const Node& node, std::size_t position) {
    if (kindOf(node) != OperatorKind::Slice) {
        return false;
    }
    // Some tables know only which input is the data.
    const InputRole role = rolesOf(node)[position];
    return role == InputRole::End || role == InputRole::Other;
}

bool attributesEndRange(const Node& node) {
    return kindOf(node) == OperatorKind::Slice;
}

std::string withEndsInWords(std::string text) {
    constexpr std::string_view numerals = "-0123456789.";
    for (std::size_t start = text.find_first_of(numerals); start != std::string::npos;) {
        std::size_t length = std::min(text.find_first_not_of(numerals, start), text.size()) - start;
        if (const std::string_view word = wordForBound(std::string_view(text).substr(start, length)); !word.empty()) {
            text.replace(start, length, word);
            length = word.size();
        }
        start = text.find_first_of(numerals, start + length);
    }
    return text;
}

}  // namespace netloupe
