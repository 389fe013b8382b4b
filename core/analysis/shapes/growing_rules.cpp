#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

void expand(Call& call) {
    const Fact& subject = call.subject();
    Extents target = call.extents("shape");
    std::ranges::for_each(target, [](Extent& size) { size = size.number() == -1 ? 1 : size; });
    call.output().shape = broadcastOf(shapeIn(subject), target);
    if (call.output().smallShape() && subject.elements() != nullptr) {
        call.output().computeElements([&](auto at) { return (*subject.elements())[offsetOf(at, *subject.shape)]; });
    }
}

void tile(Call& call) {
    Extents shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    const Extents repeats = call.extents("repeats");
    call.output().shape.reset();
    need(repeats.size() == shape.size());
    std::ranges::transform(shape, repeats, shape.begin(), std::multiplies());
    call.output().shape = shape;
}

/// The amounts are all the starts and then all the ends, or with "pairs" both for each axis in turn.
void pad(Call& call) {
    Extents shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    const Integers axes = call.integers("axes", axesFrom(0, shape.size()));
    const Extents amounts = call.extents("pads");
    const bool inPairs = call.flag("pairs");
    need(inPairs ? amounts.size() >= 2 * axes.size() : amounts.size() == 2 * axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        Extent& size = shape[axisIn(axes[i], shape.size())];
        size = size + (inPairs ? amounts[2 * i] + amounts[2 * i + 1] : amounts[i] + amounts[axes.size() + i]);
    }
    call.output().shape = shape;
}

/// Replaces the sizes along some axes, in every output.
void withSizes(Call& call) {
    Extents shape = shapeIn(call.subject());
    std::ranges::for_each(call.outputs, [&](Fact& output) { output.shape = Extents(shape.size()); });
    const Extents sizes = call.extents("sizes");
    const Integers axes = call.integers("axes", axesFrom(0, shape.size()));
    need(axes.size() == sizes.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        shape[axisIn(axes[i], shape.size())] = sizes[i];
    }
    std::ranges::for_each(call.outputs, [&](Fact& output) { output.shape = shape; });
}

}  // namespace

Rules growingRules() {
    static constexpr Rule rules[] = {
        {"expand", expand, "shape"},
        {"tile", tile, "repeats"},
        {"pad", pad, "pads axes pairs"},
        {"with_sizes", withSizes, "sizes axes"},
    };
    return rules;
}

}  // namespace netloupe::shapes
