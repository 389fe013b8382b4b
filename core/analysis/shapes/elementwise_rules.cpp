#include <algorithm>
#include <cmath>

#include "core/analysis/shapes/rules.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

/// Rounds, or forgets, what the type cannot hold.
Element heldBy(ElementType type, const Element& element) {
    if (type == ElementType::Bool) {
        if (element.real) {
            return Element::of(*element.real != 0 ? 1 : 0);
        }
        return Extent(1).isAtMost(element.whole) ? Element::of(1) : Element();
    }
    if (isInteger(type)) {
        const Extent whole =
            element.whole.isKnown() || !element.real ? element.whole : Element::ofReal(std::trunc(*element.real)).whole;
        const std::int64_t number = whole.number().value_or(0);
        const unsigned bits = bitsOf(type) - (kindOf(type) == ElementKind::Signed ? 1 : 0);
        const bool fits = (number >= 0 || kindOf(type) == ElementKind::Signed) &&
                          (bits >= 63 || (number < 0 ? ~number : number) >> bits == 0);
        return fits && (whole.number() || bits >= 31) ? Element::of(whole) : Element();
    }
    if (type == ElementType::Float32 && element.real) {
        return std::abs(*element.real) < 1e38 ? Element::ofReal(static_cast<float>(*element.real)) : Element();
    }
    return type == ElementType::Float32 || type == ElementType::Float64 ? element : Element();
}

Element truthOf(bool surely, bool surelyNot) {
    return surely || surelyNot ? Element::of(surely ? 1 : 0) : Element();
}

std::optional<Element> compared(std::string_view operation, const Element& one, const Element& other) {
    const bool byReals = one.real && other.real && !(one.whole.isKnown() && other.whole.isKnown());
    const bool less = byReals ? *one.real < *other.real : (one.whole + 1).isAtMost(other.whole);
    const bool greater = byReals ? *one.real > *other.real : (other.whole + 1).isAtMost(one.whole);
    const bool atMost = byReals ? *one.real <= *other.real : one.whole.isAtMost(other.whole);
    const bool atLeast = byReals ? *one.real >= *other.real : other.whole.isAtMost(one.whole);
    if (operation == "equal" || operation == "notequal") {
        return operation == "equal" ? truthOf(atMost && atLeast, less || greater)
                                    : truthOf(less || greater, atMost && atLeast);
    }
    if (operation == "less" || operation == "greater") {
        return operation == "less" ? truthOf(less, atLeast) : truthOf(greater, atMost);
    }
    if (operation == "lessequal" || operation == "greaterequal") {
        return operation == "lessequal" ? truthOf(atMost, greater) : truthOf(atLeast, less);
    }
    return std::nullopt;
}

Extent wholeResult(std::string_view operation, const Extent& one, const Extent& other) {
    // Formats round a negative quotient in different ways.
    const bool isNatural = Extent(0).isAtMost(one) && Extent(0).isAtMost(other);
    if (operation == "div" || operation == "floordiv") {
        const Extent quotient = floorDivide(one, other);
        return isNatural || operation == "floordiv" || (quotient * other).equals(one) ? quotient : Extent();
    }
    if (operation == "mod") {
        return isNatural ? one - floorDivide(one, other) * other : Extent();
    }
    return operation == "add"                         ? one + other
           : operation == "sub"                       ? one - other
           : operation == "mul" || operation == "and" ? one * other
           : operation == "min"                       ? minimum(one, other)
           : operation == "max" || operation == "or"  ? maximum(one, other)
                                                      : Extent();
}

Element combined(std::string_view operation, const Element& one, const Element& other, bool isWhole) {
    if (const std::optional<Element> truth = compared(operation, one, other)) {
        return *truth;
    }
    if (isWhole || !one.real || !other.real) {
        return isWhole || operation != "div" ? Element::of(wholeResult(operation, one.whole, other.whole)) : Element();
    }
    const double left = *one.real;
    const double right = *other.real;
    const double result = operation == "add"   ? left + right
                          : operation == "sub" ? left - right
                          : operation == "mul" ? left * right
                          : operation == "div" ? left / right
                          : operation == "min" ? std::min(left, right)
                          : operation == "max" ? std::max(left, right)
                                               : NAN;
    return std::isfinite(result) ? Element::ofReal(result) : Element();
}

/// Formats spell the same operations in a few ways, as "REALDIV" and "Div".
std::string operationOf(const Call& call) {
    std::string name = lowerCase(call.binding().find("op") != nullptr ? call.word("op") : call.node().type);
    std::erase(name, '_');
    name.resize(name.size() - (name.ends_with("fusion") ? 6 : 0));
    static const std::map<std::string_view, std::string_view> synonyms{{"realdiv", "div"},
                                                                       {"truediv", "div"},
                                                                       {"minimum", "min"},
                                                                       {"maximum", "max"},
                                                                       {"floormod", "mod"},
                                                                       {"sum", "add"},
                                                                       {"prod", "mul"},
                                                                       {"logicaland", "and"},
                                                                       {"logicalor", "or"},
                                                                       {"logicalnot", "not"},
                                                                       {"negate", "neg"},
                                                                       {"lessorequal", "lessequal"},
                                                                       {"greaterorequal", "greaterequal"}};
    const auto found = synonyms.find(name);
    return found == synonyms.end() ? name : std::string(found->second);
}

bool allHaveElements(const Call& call) {
    for (const bool reading : {false, true}) {
        for (std::size_t i = 0; i < call.inputCount(); ++i) {
            if (reading ? call.input(i).elements() == nullptr : !call.input(i).mayHaveElements()) {
                return false;
            }
        }
    }
    return call.inputCount() > 0 && call.node().fusedActivation.empty();
}

const Element& elementAt(const Fact& fact, std::span<const std::int64_t> position) {
    return (*fact.elements())[offsetOf(position, *fact.shape)];
}

void sameShape(Call& call) {
    std::ranges::for_each(call.outputs, [&](Fact& output) { output.shape = call.subject().shape; });
}

void identity(Call& call) {
    sameShape(call);
    call.output() = call.subject();
}

void cast(Call& call) {
    sameShape(call);
    if (Fact& result = call.output(); result.dtype == call.subject().dtype) {
        result.takeElementsOf(call.subject());
    } else if (call.subject().elements() != nullptr) {
        result.computeElements([&](auto at) { return heldBy(result.dtype.element, elementAt(call.subject(), at)); });
    }
}

void unary(Call& call) {
    sameShape(call);
    if (!allHaveElements(call)) {
        return;
    }
    const std::string operation = operationOf(call);
    call.output().computeElements([&](auto at) {
        Element element = elementAt(call.subject(), at);
        if (operation == "neg" || operation == "abs") {
            const bool isWhole = element.whole.isKnown();
            const Element negated = combined("sub", Element::of(0), element, isWhole);
            element = operation == "neg" ? negated : combined("max", element, negated, isWhole);
        } else if (operation == "not") {
            element = Element::of(1 - element.whole);
        } else if (element.real && (operation == "floor" || operation == "ceil" || operation == "sqrt")) {
            element = Element::ofReal(operation == "floor"  ? std::floor(*element.real)
                                      : operation == "ceil" ? std::ceil(*element.real)
                                                            : std::sqrt(*element.real));
        } else if (operation != "floor" && operation != "ceil") {
            element = {};
        }
        return heldBy(call.output().dtype.element, element);
    });
}

/// False if a rank is unknown.
bool broadcastInputs(Call& call) {
    Extents shape;
    for (std::size_t i = 0; i < call.inputCount(); ++i) {
        const Fact& input = call.input(i);
        if (!input.shape) {
            return false;
        }
        call.output().order = i == 0 || input.shape->size() > shape.size() ? input.order : call.output().order;
        shape = broadcastOf(shape, *input.shape);
    }
    call.output().shape = std::move(shape);
    return true;
}

void broadcast(Call& call) {
    Fact& result = call.output();
    const std::string operation = operationOf(call);
    if (call.has("truth") && compared(operation, {}, {})) {
        result.dtype = dataTypeNamed(call.word("truth"));
    } else if (result.dtype.name().empty() && !call.has("dtype")) {
        result.dtype = call.input(1).dtype;
    }
    if (!broadcastInputs(call) || !allHaveElements(call)) {
        return;
    }
    const bool isWhole = kindOf(call.input(0).dtype.element) != ElementKind::Float;
    result.computeElements([&](auto at) {
        Element element = elementAt(call.input(0), at);
        for (std::size_t i = 1; i < call.inputCount(); ++i) {
            element = combined(operation, element, elementAt(call.input(i), at), isWhole);
        }
        return call.inputCount() > 1 ? heldBy(result.dtype.element, element) : Element();
    });
}

void where(Call& call) {
    need(call.inputCount() == 3);
    if (broadcastInputs(call) && allHaveElements(call)) {
        call.output().computeElements([&](auto at) {
            const std::optional<double> condition = elementAt(call.input(0), at).real;
            return condition ? elementAt(call.input(*condition != 0 ? 1 : 2), at) : Element();
        });
    }
    call.output().order = call.input(1).order;
}

void reduce(Call& call) {
    const bool keeps = call.integer("keepdims", 1) != 0;
    const Extents& shape = shapeIn(call.subject());
    call.output().shape = keeps ? std::optional(Extents(shape.size())) : std::nullopt;
    const Integers axes = call.integers("axes", {});
    std::vector<bool> isReduced(shape.size(), axes.empty() && !call.flag("noop_with_empty_axes"));
    std::ranges::for_each(axes, [&](std::int64_t axis) { isReduced[axisIn(axis, shape.size())] = true; });
    Extents reduced;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (keeps || !isReduced[axis]) {
            reduced.push_back(isReduced[axis] ? 1 : shape[axis]);
        }
    }
    Fact& result = call.output();
    result.shape = reduced;
    const Elements* all = productOf(reduced).number() == 1 && call.has("op") ? call.subject().elements() : nullptr;
    if (all != nullptr && !all->empty() && isInteger(result.dtype.element)) {
        Element total = all->front();
        std::string operation = operationOf(call);
        for (const Element& next : std::span(*all).subspan(1)) {
            total = combined(operation, total, next, true);
        }
        result.setElements({heldBy(result.dtype.element, all->size() > 1 ? total : Element())});
        if (all->size() == 1 && wholeResult(operation, 1, 1).isKnown()) {
            result.setElements(*all);
        }
    }
}

/// MegEngine's form: a second input is the shape of the result.
void reduceOrShape(Call& call) {
    if (call.hasInput(1)) {
        call.output().shape = call.extents("shape");
    } else {
        reduce(call);
    }
}

/// The further outputs are statistics, with size 1 from the axis on.
void layerNorm(Call& call) {
    call.output().shape = call.subject().shape;
    if (call.outputCount() > 1) {
        Extents shape = shapeIn(call.subject());
        std::fill(shape.begin() + axisIn(call.integer("axis", -1), shape.size()), shape.end(), 1);
        call.output(1).shape = call.output(2).shape = shape;
    }
}

}  // namespace

Rules elementwiseRules() {
    return {{"same", sameShape},      {"identity", identity}, {"cast", cast},     {"unary", unary},
            {"broadcast", broadcast}, {"where", where},       {"reduce", reduce}, {"reduce_or_shape", reduceOrShape},
            {"layer_norm", layerNorm}};
}

}  // namespace netloupe::shapes
