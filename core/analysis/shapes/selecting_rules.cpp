
#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

namespace {

/// The subject with the axis, or else all of its elements, cut down to a count that depends on data.
Extents withUnknownCount(const Call& call) {
    if (!call.has("axis")) {
        return Extents(1);
    }
    Extents shape = shapeIn(call.subject());
    shape[axisIn(call.integer("axis"), shape.size())] = Extent();
    return shape;
}

void compress(Call& call) {
    call.output().shape = withUnknownCount(call);
}

/// The results are the distinct entries, where each first occurs, which each entry is, and how often each occurs.
void unique(Call& call) {
    call.output(1).shape = call.output(2).shape = call.output(3).shape = Extents(1);
    call.output().shape = withUnknownCount(call);
    const Extents& shape = shapeIn(call.subject());
    call.output(2).shape = {call.has("axis") ? shape[axisIn(call.integer("axis"), shape.size())] : productOf(shape)};
}

}  // namespace

Rules selectingRules() {
    static constexpr Rule rules[] = {
        {"compress", compress, "axis"},
        {"unique", unique, "axis"},
    };
    return rules;
}

}  // namespace netloupe::shapes
