#include "core/analysis/shapes/element_arithmetic.h"

#include <algorithm>
#include <cmath>

namespace netloupe::shapes {
namespace {

Element heldByInteger(ElementType type, const Element& element) {
    Extent whole = element.whole;
    if (!whole.isKnown() && element.real) {
        whole = Element::ofReal(std::trunc(*element.real)).whole;
    }
    const bool isSigned = kindOf(type) == ElementKind::Signed;
    const unsigned bits = bitsOf(type) - (isSigned ? 1 : 0);
    if (!whole.number()) {
        // A size that is only a symbol is taken to fit 31 bits.
        return bits >= 31 ? Element::of(whole) : Element();
    }
    const std::int64_t number = *whole.number();
    const std::int64_t magnitude = number < 0 ? ~number : number;
    const bool fits = (number >= 0 || isSigned) && (bits >= 63 || magnitude >> bits == 0);
    return fits ? Element::of(whole) : Element();
}

Element truthOf(bool surely, bool surelyNot) {
    if (surely) {
        return Element::of(1);
    }
    return surelyNot ? Element::of(0) : Element();
}

Element compared(OperatorKind operation, const Element& one, const Element& other) {
    const bool byReals = one.real && other.real && !(one.whole.isKnown() && other.whole.isKnown());
    const bool less = byReals ? *one.real < *other.real : (one.whole + 1).isAtMost(other.whole);
    const bool greater = byReals ? *one.real > *other.real : (other.whole + 1).isAtMost(one.whole);
    const bool atMost = byReals ? *one.real <= *other.real : one.whole.isAtMost(other.whole);
    const bool atLeast = byReals ? *one.real >= *other.real : other.whole.isAtMost(one.whole);
    switch (operation) {
        case OperatorKind::Equal: return truthOf(atMost && atLeast, less || greater);
        case OperatorKind::NotEqual: return truthOf(less || greater, atMost && atLeast);
        case OperatorKind::Less: return truthOf(less, atLeast);
        case OperatorKind::Greater: return truthOf(greater, atMost);
        case OperatorKind::LessEqual: return truthOf(atMost, greater);
        case OperatorKind::GreaterEqual: return truthOf(atLeast, less);
        default: return {};
    }
}

/// Formats round a negative quotient in different ways.
bool areNatural(const Extent& one, const Extent& other) {
    return Extent(0).isAtMost(one) && Extent(0).isAtMost(other);
}

Extent wholeResult(OperatorKind operation, const Extent& one, const Extent& other) {
    switch (operation) {
        case OperatorKind::Add: return one + other;
        case OperatorKind::Subtract: return one - other;
        case OperatorKind::Multiply:
        case OperatorKind::LogicalAnd: return one * other;
        case OperatorKind::Minimum: return minimum(one, other);
        case OperatorKind::Maximum:
        case OperatorKind::LogicalOr: return maximum(one, other);
        case OperatorKind::FloorDivide: return floorDivide(one, other);
        case OperatorKind::Divide: {
            const Extent quotient = floorDivide(one, other);
            return areNatural(one, other) || (quotient * other).equals(one) ? quotient : Extent();
        }
        case OperatorKind::Remainder: return areNatural(one, other) ? one - floorDivide(one, other) * other : Extent();
        default: return {};
    }
}

double realResult(OperatorKind operation, double one, double other) {
    switch (operation) {
        case OperatorKind::Add: return one + other;
        case OperatorKind::Subtract: return one - other;
        case OperatorKind::Multiply: return one * other;
        case OperatorKind::Divide: return one / other;
        case OperatorKind::Minimum: return std::min(one, other);
        case OperatorKind::Maximum: return std::max(one, other);
        default: return NAN;
    }
}

Element negated(const Element& element) {
    return combined(OperatorKind::Subtract, Element::of(0), element, element.whole.isKnown());
}

}  // namespace

Element castTo(ElementType type, const Element& element) {
    if (type == ElementType::Bool) {
        return element.real ? truthOf(*element.real != 0, true) : truthOf(Extent(1).isAtMost(element.whole), false);
    }
    if (isInteger(type)) {
        return heldByInteger(type, element);
    }
    if (type == ElementType::Float32 && element.real) {
        return std::abs(*element.real) < 1e38 ? Element::ofReal(static_cast<float>(*element.real)) : Element();
    }
    return type == ElementType::Float32 || type == ElementType::Float64 ? element : Element();
}

bool isComparison(OperatorKind operation) {
    switch (operation) {
        case OperatorKind::Equal:
        case OperatorKind::NotEqual:
        case OperatorKind::Less:
        case OperatorKind::LessEqual:
        case OperatorKind::Greater:
        case OperatorKind::GreaterEqual: return true;
        default: return false;
    }
}

Element transformed(OperatorKind operation, const Element& element) {
    switch (operation) {
        case OperatorKind::Negate: return negated(element);
        case OperatorKind::Abs:
            return combined(OperatorKind::Maximum, element, negated(element), element.whole.isKnown());
        case OperatorKind::LogicalNot: return Element::of(1 - element.whole);
        case OperatorKind::Floor: return element.real ? Element::ofReal(std::floor(*element.real)) : element;
        case OperatorKind::Ceil: return element.real ? Element::ofReal(std::ceil(*element.real)) : element;
        case OperatorKind::Sqrt: return element.real ? Element::ofReal(std::sqrt(*element.real)) : Element();
        default: return {};
    }
}

Element combined(OperatorKind operation, const Element& one, const Element& other, bool isWhole) {
    if (isComparison(operation)) {
        return compared(operation, one, other);
    }
    if (!isWhole && one.real && other.real) {
        const double result = realResult(operation, *one.real, *other.real);
        return std::isfinite(result) ? Element::ofReal(result) : Element();
    }
    if (!isWhole && operation == OperatorKind::Divide) {
        return {};
    }
    return Element::of(wholeResult(operation, one.whole, other.whole));
}

}  // namespace netloupe::shapes
