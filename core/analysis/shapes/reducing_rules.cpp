#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/element_arithmetic.h"
#include "core/model/meaning.h"

namespace netloupe::shapes {
namespace {

/// What the reduction does with two elements; unknown for those that shape arithmetic has no use for.
OperatorKind pairwiseKindOf(OperatorKind reduction) {
    switch (reduction) {
        case OperatorKind::ReduceSum: return OperatorKind::Add;
        case OperatorKind::ReduceProduct: return OperatorKind::Multiply;
        case OperatorKind::ReduceMin: return OperatorKind::Minimum;
        case OperatorKind::ReduceMax: return OperatorKind::Maximum;
        default: return OperatorKind::Unknown;
    }
}

/// Only whole numbers that are reduced to one, as the sizes of a shape are.
void evaluateReduction(Call& call) {
    Fact& result = call.output();
    const OperatorKind operation = pairwiseKindOf(kindOf(call.node()));
    if (operation == OperatorKind::Unknown || !isInteger(result.dtype.element) ||
        productOf(*result.shape).number() != 1) {
        return;
    }
    const Elements* all = call.subject().elements();
    if (all == nullptr || all->empty()) {
        return;
    }
    Element total = all->front();
    for (const Element& next : std::span(*all).subspan(1)) {
        total = combined(operation, total, next, true);
    }
    result.setElements({all->size() > 1 ? castTo(result.dtype.element, total) : total});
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
    call.output().shape = reduced;
    evaluateReduction(call);
}

/// A second input, if there is one, is the shape of the result.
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

Rules reducingRules() {
    static constexpr Rule rules[] = {
        {"reduce", reduce, "axes keepdims noop_with_empty_axes"},
        {"reduce_or_shape", reduceOrShape, "axes keepdims noop_with_empty_axes shape"},
        {"layer_norm", layerNorm, "axis"},
    };
    return rules;
}

}  // namespace netloupe::shapes
