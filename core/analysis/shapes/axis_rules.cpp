// Rules for operators that name one or two axes, as the methods of a tensor do.

#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/element_arithmetic.h"
#include "core/analysis/shapes/rule.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/model/meaning.h"

namespace netloupe::shapes {
namespace {

void giveAxes(Call& call, Extents shape) {
    call.output().shape = std::move(shape);
    call.output().takeElementsOf(call.subject());
}

void swapAxes(Call& call) {
    Extents shape = shapeIn(call.subject());
    const Integers axes = call.integers("axes");
    need(axes.size() == 2);
    if (shape.size() > 1) {
        std::swap(shape[axisIn(axes[0], shape.size())], shape[axisIn(axes[1], shape.size())]);
    }
    call.output().shape = std::move(shape);
}

void joinAxes(Call& call) {
    Extents shape = shapeIn(call.subject());
    shape.resize(std::max<std::size_t>(shape.size(), 1), 1);
    const std::size_t first = axisIn(call.integer("first"), shape.size());
    const std::size_t last = axisIn(call.integer("last"), shape.size());
    need(first <= last);
    shape[first] = productOf(std::span(shape).subspan(first, last - first + 1));
    shape.erase(shape.begin() + first + 1, shape.begin() + last + 1);
    giveAxes(call, std::move(shape));
}

void divideAxis(Call& call) {
    Extents shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis"), shape.size());
    Extents sizes = call.extents("sizes");
    if (const auto open = std::ranges::find(sizes, -1, &Extent::number); open != sizes.end()) {
        *open = 1;
        *open = floorDivide(shape[axis], productOf(sizes));
    }
    shape.insert(shape.erase(shape.begin() + axis), sizes.begin(), sizes.end());
    giveAxes(call, std::move(shape));
}

void dropAxis(Call& call) {
    Extents shape = shapeIn(call.subject());
    shape.erase(shape.begin() + axisIn(call.integer("axis"), shape.size()));
    call.output().shape = shape;
    if (const Elements* all = call.subject().elements(); all != nullptr && shape.empty() && call.has("index")) {
        call.output().setElements({(*all)[axisIn(call.integer("index"), all->size())]});
    }
}

void squeezeWherePossible(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    std::vector<bool> isChosen(shape.size(), !call.has("axes"));
    for (const std::int64_t axis : shape.empty() ? Integers() : call.integers("axes", {})) {
        isChosen[axisIn(axis, shape.size())] = true;
    }
    Extents kept;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (!isChosen[axis] || numberIn(shape[axis]) != 1) {
            kept.push_back(shape[axis]);
        }
    }
    giveAxes(call, std::move(kept));
}

void sizeAlong(Call& call) {
    call.output().shape = call.has("axis") ? Extents() : Extents(1);
    Extents sizes = shapeIn(call.subject());
    if (call.has("axis")) {
        sizes = {sizes[axisIn(call.integer("axis"), sizes.size())]};
    } else {
        call.output().shape = Extents{std::ssize(sizes)};
    }
    call.output().setElements(elementsOf(sizes));
}

/// An item of a list of sizes.
void pickSize(Call& call) {
    const Elements* all = call.subject().elements();
    need(all != nullptr && shapeIn(call.subject()).size() == 1);
    call.output().dtype = call.subject().dtype;
    call.output().shape = Extents();
    call.output().setElements({(*all)[axisIn(call.integer("position"), all->size())]});
}

/// Parts of one size, of which the last may be smaller, or of the listed sizes.
void cutAxis(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    Extents sizes = call.has("parts") ? Extents{ceilDivide(shape[axis], call.integer("parts"))} : call.extents("sizes");
    if (sizes.size() == 1) {
        const Extent each = sizes[0];
        // With one result, the node gives a list whose length is not known here.
        need(call.outputCount() > 1 || each.equals(shape[axis]));
        sizes.assign(call.outputCount(), each);
        sizes.back() = shape[axis] - each * (std::ssize(sizes) - 1);
    }
    need(sizes.size() == call.outputCount());
    for (std::size_t part = 0; part < sizes.size(); ++part) {
        call.output(part).shape = shape;
        (*call.output(part).shape)[axis] = sizes[part];
    }
}

/// The right operand may be a number in the record. Then the result has the subject's shape.
void arithmetic(Call& call) {
    Fact& result = call.output();
    const OperatorKind kind = kindOf(call.node());
    const Fact& right = call.input(1);
    const ElementKind elements = kindOf(call.subject().dtype.element);
    const bool takesRightType = call.hasInput(1) && right.dtype != call.subject().dtype;
    const bool keepsType = elements == ElementKind::Float
                               ? !takesRightType || kindOf(right.dtype.element) == ElementKind::Signed
                               : !takesRightType && kind != OperatorKind::Divide && kind != OperatorKind::Unknown;
    const AttributeValue* number = call.attribute("number");
    const bool addsReal = elements != ElementKind::Float && number != nullptr && number->as<double>() != nullptr;
    result.dtype = keepsType && !addsReal ? result.dtype : DataType();
    result.dtype = isComparison(kind) ? ElementType::Bool : result.dtype;
    result.shape = call.hasInput(1) ? broadcastOf(shapeIn(call.subject()), shapeIn(right)) : shapeIn(call.subject());

    const Elements* left = call.subject().elements();
    need(result.shape->empty() && left != nullptr && isInteger(result.dtype.element));
    need(call.hasInput(1) ? right.elements() != nullptr : call.has("number"));
    const Element other = call.hasInput(1) ? right.elements()->front() : call.elements("number").at(0);
    result.setElements({combined(kind, left->front(), other, true)});
}

}  // namespace

Rules axisRules() {
    static constexpr Rule rules[] = {
        {"swap_axes", swapAxes, "axes"},
        {"join_axes", joinAxes, "first last"},
        {"divide_axis", divideAxis, "axis sizes"},
        {"drop_axis", dropAxis, "axis index"},
        {"squeeze_ones", squeezeWherePossible, "axes"},
        {"size_along", sizeAlong, "axis"},
        {"pick_size", pickSize, "position"},
        {"cut_axis", cutAxis, "axis sizes parts"},
        {"arithmetic", arithmetic, "number"},
    };
    return rules;
}

}  // namespace netloupe::shapes
