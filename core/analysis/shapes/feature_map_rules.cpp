// Rules for operators whose data ends in channels, height and width, whatever comes before.

#include <algorithm>
#include <array>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/rule.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

/// Up to three axes are rows of vectors. With more, the last three are one feature map.
void productOfMaps(Call& call) {
    call.macsPerElement = Extent();
    const Extents& weight = shapeIn(call.weight());
    need(weight.size() == 2);
    call.macsPerElement = weight[1];
    Extents shape = shapeIn(call.subject());
    need(!shape.empty());
    const std::size_t joined = shape.size() > 3 ? 3 : 1;
    std::fill(shape.end() - joined, shape.end(), 1);
    shape[shape.size() - joined] = weight[0];
    call.output().shape = std::move(shape);
}

/// Each matrix meets each step of each sequence once.
void recurOverMaps(Call& call) {
    call.macs = Extent();
    const Extents& input = shapeIn(call.subject());
    need(input.size() == 5);
    Extent weights = 0;
    for (const Fact& stored : call.inputs(1)) {
        weights = weights + (stored.shape && stored.shape->size() == 2 ? productOf(*stored.shape) : 0);
    }
    call.macs = input[0] * input[1] * weights;
    const Extent units = call.integer("units");
    for (Fact& state : call.outputs) {
        state.shape = Extents{1, input[1], units, 1, 1};
    }
    call.output().shape =
        Extents{call.flag("keeps_steps") ? input[0] : 1, input[1], units * call.integer("directions", 1), 1, 1};
}

/// Three sizes are those of a map. A fourth before them is the length of the sequence.
void reshapeMaps(Call& call) {
    Extents shape = shapeIn(call.subject());
    const Extents sizes = call.extents("shape");
    need(shape.size() >= 3 && (sizes.size() == 3 || (sizes.size() == 4 && shape.size() == 5)));
    std::copy(sizes.end() - 3, sizes.end(), shape.end() - 3);
    if (sizes.size() == 4) {
        shape[0] = sizes[0];
    }
    call.output().shape = std::move(shape);
}

/// The order leaves out the batch, which is the second of five axes.
void permuteMaps(Call& call) {
    const Extents& before = shapeIn(call.subject());
    const Integers order = call.integers("order", {0, 1, 2, 3});
    need(before.size() == 5 && order.size() == 4);
    constexpr std::array<std::size_t, 4> places{0, 2, 3, 4};
    Extents shape = before;
    for (std::size_t axis = 0; axis < places.size(); ++axis) {
        shape[places.at(axis)] = before[places.at(axisIn(order[axis], places.size()))];
    }
    call.output().shape = std::move(shape);
}

}  // namespace

Rules featureMapRules() {
    static constexpr Rule rules[] = {
        {"product_of_maps", productOfMaps, "weight"},
        {"recurrent_maps", recurOverMaps, "units keeps_steps directions"},
        {"reshape_maps", reshapeMaps, "shape"},
        {"permute_maps", permuteMaps, "order"},
    };
    return rules;
}

}  // namespace netloupe::shapes
