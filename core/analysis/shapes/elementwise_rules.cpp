#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/element_arithmetic.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/model/meaning.h"

namespace netloupe::shapes {
namespace {

/// No constant is read unless all inputs may have elements, and an operator with more fused into it is left alone.
bool canEvaluate(const Call& call) {
    for (std::size_t i = 0; i < call.inputCount(); ++i) {
        if (!call.input(i).mayHaveElements()) {
            return false;
        }
    }
    for (std::size_t i = 0; i < call.inputCount(); ++i) {
        if (call.input(i).elements() == nullptr) {
            return false;
        }
    }
    return call.inputCount() > 0 && stepsOf(call.node()).size() == 1;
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
        result.computeElements([&](auto at) { return castTo(result.dtype.element, elementAt(call.subject(), at)); });
    }
}

void unary(Call& call) {
    sameShape(call);
    if (canEvaluate(call)) {
        const OperatorKind operation = kindOf(call.node());
        Fact& result = call.output();
        result.computeElements([&](auto at) {
            return castTo(result.dtype.element, transformed(operation, elementAt(call.subject(), at)));
        });
    }
}

/// False if a rank is unknown.
bool broadcastInputs(Call& call) {
    Extents shape;
    for (std::size_t i = 0; i < call.inputCount(); ++i) {
        const Fact& input = call.input(i);
        if (!input.shape) {
            return false;
        }
        if (i == 0 || input.shape->size() > shape.size()) {
            call.output().order = input.order;
        }
        shape = broadcastOf(std::move(shape), *input.shape);
    }
    call.output().shape = std::move(shape);
    return true;
}

void broadcast(Call& call) {
    Fact& result = call.output();
    const OperatorKind operation = kindOf(call.node());
    if (call.has("comparison_dtype") && isComparison(operation)) {
        result.dtype = dataTypeNamed(call.word("comparison_dtype"));
    } else if (result.dtype.name().empty() && !call.has("dtype")) {
        result.dtype = call.input(1).dtype;
    }
    if (!broadcastInputs(call) || !canEvaluate(call)) {
        return;
    }
    const bool isWhole = kindOf(call.input(0).dtype.element) != ElementKind::Float;
    result.computeElements([&](auto at) {
        Element element = elementAt(call.input(0), at);
        for (std::size_t i = 1; i < call.inputCount(); ++i) {
            element = combined(operation, element, elementAt(call.input(i), at), isWhole);
        }
        return call.inputCount() > 1 ? castTo(result.dtype.element, element) : Element();
    });
}

void where(Call& call) {
    need(call.inputCount() == 3);
    if (broadcastInputs(call) && canEvaluate(call)) {
        call.output().computeElements([&](auto at) {
            const std::optional<double> condition = elementAt(call.input(0), at).real;
            if (!condition) {
                return Element();
            }
            return elementAt(call.input(*condition != 0 ? 1 : 2), at);
        });
    }
    call.output().order = call.input(1).order;
}

}  // namespace

Rules elementwiseRules() {
    static constexpr Rule rules[] = {
        {"same", sameShape, "", true},
        {"identity", identity},
        {"cast", cast},
        {"unary", unary},
        {"broadcast", broadcast, "comparison_dtype", true},
        {"where", where},
    };
    return rules;
}

}  // namespace netloupe::shapes
