#include "core/pages/weight_filter.h"

#include <algorithm>

#include "core/pages/weight_columns.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

using WeightTest = std::function<bool(const WeightEntry&)>;

bool relationHolds(double number, char relation, double limit) {
    switch (relation) {
        case '<': return number < limit;
        case '>': return number > limit;
        default: return number == limit;
    }
}

/// Empty unless the word compares a numeric column with a number.
WeightTest comparisonIn(std::string_view word) {
    const std::size_t sign = word.find_first_of("<>=");
    if (sign == std::string_view::npos) {
        return {};
    }
    const auto* title = std::ranges::find(weightColumnNames, lowerCase(word.substr(0, sign)), lowerCase);
    if (title == weightColumnNames.end()) {
        return {};
    }
    const auto column = idAt<WeightColumn>(title - weightColumnNames.begin());
    const std::string_view operand = word.substr(sign + 1);
    const std::optional<double> limit = parseNumber<double>(operand.substr(operand.starts_with('+') ? 1 : 0));
    if (!limit || !isNumeric(column)) {
        return {};
    }
    return [column, relation = word[sign], limit](const WeightEntry& weight) {
        const std::optional<double> number = numberIn(weight, column);
        return number && relationHolds(*number, relation, *limit);
    };
}

WeightTest searchFor(std::string_view word) {
    std::string shape;
    for (const char character : word) {
        shape += character == 'x' ? std::string("×") : std::string(1, character);
    }
    return [needle = lowerCase(word), shape](const WeightEntry& weight) {
        const std::string words =
            weight.name + '\n' + roundedTextIn(weight, WeightColumn::Dtype) + '\n' + weight.flags();
        return lowerCase(words).find(needle) != std::string::npos ||
               roundedTextIn(weight, WeightColumn::Dimensions).find(shape) != std::string::npos;
    };
}

}  // namespace

std::vector<std::size_t> filterWeights(std::span<const WeightEntry> weights, std::string_view filter) {
    std::vector<WeightTest> tests;
    for (const std::string_view word : split(filter, ' ')) {
        if (const WeightTest comparison = comparisonIn(word)) {
            tests.push_back(comparison);
        } else if (!word.empty()) {
            tests.push_back(searchFor(word));
        }
    }
    std::vector<std::size_t> passing;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (std::ranges::all_of(tests, [&](const WeightTest& test) { return test(weights[index]); })) {
            passing.push_back(index);
        }
    }
    return passing;
}

}  // namespace netloupe
