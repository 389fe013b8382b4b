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
    if (call.flag("adds_axes") && repeats.size() > shape.size()) {
        shape.insert(shape.begin(), repeats.size() - shape.size(), 1);
    }
    need(repeats.size() == shape.size());
    std::ranges::transform(shape, repeats, shape.begin(), std::multiplies());
    call.output().shape = shape;
}

/// The amounts are all the starts and then all the ends, or with "pairs" both for each axis in turn.
void pad(Call& call) {
    Extents shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    Extents amounts = call.extents("pads");
    Integers axes = call.integers("axes", axesFrom(0, shape.size()));
    if (call.flag("from_last") || call.flag("of_last") || call.flag("of_image")) {
        const std::size_t count = amounts.size() / 2;
        need(count <= shape.size());
        axes = axesFrom(shape.size() - count - (call.flag("of_image") && call.hasChannelsLast() ? 1 : 0), count);
    }
    if (call.flag("from_last")) {
        std::ranges::reverse(axes);
    }
    if (call.flag("crops")) {
        std::ranges::for_each(amounts, [](Extent& amount) { amount = amount * -1; });
    }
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
    need(sizes.size() <= shape.size());
    const Integers axes = call.integers("axes", axesFrom(call.flag("of_last") ? shape.size() - sizes.size() : 0,
                                                         call.flag("of_last") ? sizes.size() : shape.size()));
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
        {"tile", tile, "repeats adds_axes"},
        {"pad", pad, "pads axes pairs from_last of_last of_image crops"},
        {"with_sizes", withSizes, "sizes axes of_last"},
    };
    return rules;
}

}  // namespace netloupe::shapes
