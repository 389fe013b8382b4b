// Rules for runtimes whose tensors have no batch, and which name their axes from the last.

#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/rule.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

/// The orders of the axes are numbered as a dictionary would sort them.
void transposeByNumber(Call& call) {
    const Extents& before = shapeIn(call.subject());
    need(before.size() <= 4);
    Integers order = axesFrom(0, before.size());
    for (std::int64_t step = call.integer("number", 0); step > 0; --step) {
        need(std::ranges::next_permutation(order).found);
    }
    Extents shape;
    for (const std::int64_t axis : order) {
        shape.push_back(before[axis]);
    }
    call.output().shape = std::move(shape);
}

/// A size of 0 keeps that of the axis as far from the end, and -1 takes the rest.
void reshapeFromLast(Call& call) {
    Extents shape = call.extents("shape");
    call.output().shape = Extents(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis].number() == 0) {
            const Extents& before = shapeIn(call.subject());
            const std::size_t fromLast = shape.size() - axis;
            need(fromLast <= before.size() && (fromLast <= 2 || before.size() == shape.size()));
            shape[axis] = before[before.size() - fromLast];
        }
    }
    if (const auto open = std::ranges::find(shape, -1, &Extent::number); open != shape.end()) {
        *open = 1;
        *open = call.subject().shape ? floorDivide(productOf(*call.subject().shape), productOf(shape)) : Extent();
    }
    call.output().shape = std::move(shape);
}

/// A negative size takes an equal share of what is left.
void shareAxis(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    const Integers sizes = call.integers("sizes");
    need(sizes.size() == call.outputCount());
    Extent left = shape[axis];
    for (std::size_t part = 0; part < sizes.size(); ++part) {
        const Extent size =
            sizes[part] < 0 ? floorDivide(left, static_cast<std::int64_t>(sizes.size() - part)) : sizes[part];
        call.output(part).shape = shape;
        (*call.output(part).shape)[axis] = size;
        left = left - size;
    }
}

/// A matrix whose rows fit the weight keeps them. Anything else is one vector.
void productOfRows(Call& call) {
    const Extents& weight = shapeIn(call.weight());
    need(weight.size() == 2);
    call.macsPerElement = weight[1];
    const Extents& shape = shapeIn(call.subject());
    const bool hasRows = shape.size() == 2 && numberIn(shape[1]) == numberIn(weight[1]);
    call.output().shape = hasRows ? Extents{shape[0], weight[0]} : Extents{weight[0]};
}

/// Where a smaller rank may line up with either end, only an operand without sizes of 1 tells the result.
void broadcastEitherWay(Call& call) {
    Extents shape = shapeIn(call.subject());
    for (const Fact& operand : call.inputs(1)) {
        const Extents& other = shapeIn(operand);
        if (other.size() == shape.size()) {
            shape = broadcastOf(shape, other);
            continue;
        }
        const Extents& lower = other.size() < shape.size() ? other : shape;
        const Extents& higher = other.size() < shape.size() ? shape : other;
        const bool isOneRun = std::ranges::count(lower, 1, &Extent::number) + 1 >= std::ssize(lower);
        const bool fits =
            std::ranges::any_of(higher, [&](const Extent& size) { return size.equals(productOf(lower)); }) ||
            productOf(lower).number() == 1;
        const bool endsAlike = std::equal(lower.rbegin(), lower.rend(), higher.rbegin(),
                                          [](const Extent& one, const Extent& another) { return one.equals(another); });
        need(std::ranges::count(higher, 1, &Extent::number) == 0 || (isOneRun && fits) || endsAlike);
        shape = Extents(higher);
    }
    call.output().shape = std::move(shape);
}

}  // namespace

Rules unbatchedRules() {
    static constexpr Rule rules[] = {
        {"transpose_by_number", transposeByNumber, "number"},
        {"reshape_from_last", reshapeFromLast, "shape"},
        {"share_axis", shareAxis, "axis sizes"},
        {"product_of_rows", productOfRows, "weight"},
        {"broadcast_either_way", broadcastEitherWay, ""},
    };
    return rules;
}

}  // namespace netloupe::shapes
