#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe {

/// A size as exporters spell it: "s0 + 2*s1", "floor(height/2 - 1/2) + 1", or as the nested calls of sympy's srepr.
struct SizeExpression {
    enum Kind : std::uint8_t {
        Number,
        Name,
        Sum,
        Product,
        Quotient,
        FloorQuotient,
        Remainder,
        Power,
        Least,
        Greatest,
        Floor,
        Ceiling,
        Truncation
    };

    /// Nothing if the text is no such expression, or is past the limits of docs/limits.md.
    static std::optional<SizeExpression> parse(std::string_view text);

    /// Short, with only the brackets that it needs. `parse` reads it again.
    std::string text() const;
    /// In order of appearance, with repeats.
    std::vector<std::string> names() const;

    Kind kind = Number;
    std::int64_t number = 0;
    std::string name;
    std::vector<SizeExpression> operands;
};

}  // namespace netloupe
