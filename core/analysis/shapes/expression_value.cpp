#include "core/analysis/shapes/expression_value.h"

#include <cstdlib>

namespace netloupe::shapes {

namespace {

/// The denominator is positive.
struct Fraction {
    Extent numerator;
    Extent denominator = 1;

    Extent floor() const { return floorDivide(numerator, denominator); }
    Extent ceiling() const { return ceilDivide(numerator, denominator); }

    Extent truncated() const {
        if (denominator.number() == 1 || Extent(0).isAtMost(numerator)) {
            return floor();
        }
        return numerator.isAtMost(0) ? ceiling() : Extent();
    }

    Fraction over(const Fraction& divisor) const {
        const Extent sign = divisor.numerator.isAtMost(-1) ? -1 : 1;
        if (!Extent(1).isAtMost(divisor.numerator * sign)) {
            return {};
        }
        return {numerator * divisor.denominator * sign, denominator * divisor.numerator * sign};
    }

    Fraction raisedTo(const Fraction& exponent) const {
        const std::int64_t times = exponent.numerator.number().value_or(INT64_MAX);
        if (exponent.denominator.number() != 1 || times < -62 || times > 62) {
            return {};
        }
        Fraction power{1};
        for (std::int64_t i = 0; i < std::abs(times); ++i) {
            power = {power.numerator * numerator, power.denominator * denominator};
        }
        return times < 0 ? Fraction{1}.over(power) : power;
    }
};

Fraction fractionOf(const SizeExpression& expression, const std::function<Extent(const std::string&)>& sizeNamed) {
    using enum SizeExpression::Kind;
    if (expression.operands.empty()) {
        return {expression.kind == Name ? sizeNamed(expression.name) : Extent(expression.number)};
    }
    const Fraction first = fractionOf(expression.operands[0], sizeNamed);
    const Fraction second =
        expression.operands.size() > 1 ? fractionOf(expression.operands[1], sizeNamed) : Fraction{1};
    const Extent denominator = first.denominator * second.denominator;
    const Extent left = first.numerator * second.denominator;
    const Extent right = second.numerator * first.denominator;
    switch (expression.kind) {
        case Sum: return {left + right, denominator};
        case Product: return {first.numerator * second.numerator, denominator};
        case Quotient: return first.over(second);
        case FloorQuotient: return {floorDivide(left, right)};
        case Remainder: return {left - floorDivide(left, right) * right, denominator};
        case Power: return first.raisedTo(second);
        case Least: return {minimum(left, right), denominator};
        case Greatest: return {maximum(left, right), denominator};
        case Floor: return {first.floor()};
        case Ceiling: return {first.ceiling()};
        default: return {first.truncated()};
    }
}

}  // namespace

Extent valueOf(const SizeExpression& expression, const std::function<Extent(const std::string&)>& sizeNamed) {
    const Fraction result = fractionOf(expression, sizeNamed);
    const Extent whole = result.floor();
    return (whole * result.denominator).equals(result.numerator) ? whole : Extent();
}

}  // namespace netloupe::shapes
