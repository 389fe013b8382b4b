#include "core/text/size_expression.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace netloupe {

namespace {

/// How tightly the text of an expression holds together.
enum class Tightness : std::uint8_t { Sum, Division, Product, Power, Atom };

Tightness tightnessOf(const SizeExpression& expression) {
    switch (expression.kind) {
        case SizeExpression::Number: return expression.number < 0 ? Tightness::Product : Tightness::Atom;
        case SizeExpression::Sum: return Tightness::Sum;
        case SizeExpression::Quotient:
        case SizeExpression::FloorQuotient:
        case SizeExpression::Remainder: return Tightness::Division;
        case SizeExpression::Product: return Tightness::Product;
        case SizeExpression::Power: return Tightness::Power;
        default: return Tightness::Atom;
    }
}

}  // namespace

std::string SizeExpression::text() const {
    const auto operand = [&](std::size_t position, Tightness least) {
        const SizeExpression& inner = operands[position];
        return tightnessOf(inner) < least ? '(' + inner.text() + ')' : inner.text();
    };
    const auto division = [&](const char* sign) {
        return operand(0, Tightness::Power) + sign + operand(1, Tightness::Power);
    };
    switch (kind) {
        case Number: return std::to_string(number);
        case Name: return name;
        case Sum: {
            const std::string added = operands[1].text();
            return operands[0].text() + (added.starts_with('-') ? "" : "+") + added;
        }
        case Product: {
            const bool negates = operands[0].kind == Number && operands[0].number == -1;
            return (negates ? "-" : operand(0, Tightness::Product) + '*') + operand(1, Tightness::Product);
        }
        case Quotient: return division("/");
        case FloorQuotient: return division("//");
        case Remainder: return division("%");
        case Power: return operand(0, Tightness::Atom) + "**" + operand(1, Tightness::Atom);
        case Least: return fmt::format("min({},{})", operands[0].text(), operands[1].text());
        case Greatest: return fmt::format("max({},{})", operands[0].text(), operands[1].text());
        case Floor: return fmt::format("floor({})", operands[0].text());
        case Ceiling: return fmt::format("ceil({})", operands[0].text());
        default: return fmt::format("trunc({})", operands[0].text());
    }
}

std::vector<std::string> SizeExpression::names() const {
    if (kind == Name) {
        return {name};
    }
    std::vector<std::string> all;
    for (const SizeExpression& operand : operands) {
        std::ranges::move(operand.names(), std::back_inserter(all));
    }
    return all;
}

}  // namespace netloupe
