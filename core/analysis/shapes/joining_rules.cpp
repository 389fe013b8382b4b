#include <algorithm>
#include <numeric>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/joining.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

void concat(Call& call) {
    Facts parts = call.inputs(call.flag("skips_first") ? 1 : 0);
    parts.resize(parts.size() - (call.flag("skips_last") && !parts.empty() ? 1 : 0));
    joinParts(call.output(), std::move(parts), call.integer("axis"), call.flag("new_axis"));
}

/// With "at_points", "split" lists where to cut. One number is the count of parts, unless "by_part_size" is set.
Extents splitSizes(const Call& call, const Extent& whole) {
    const auto count = static_cast<std::int64_t>(call.outputCount());
    Extents sizes = call.has("split") ? call.extents("split") : Extents();
    const bool leavesRest = call.flag("leaves_rest");
    if (call.flag("at_points") && !sizes.empty()) {
        sizes.push_back(whole);
        std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
    } else if (leavesRest && !call.hasInput(1) && sizes.size() <= 1) {
        const bool isSize = call.flag("by_part_size") && !sizes.empty();
        return Extents(count, isSize ? sizes[0] : floorDivide(whole, count));
    } else if (sizes.empty() || (sizes.size() == 1 && count > 1)) {
        need(!call.flag("by_part_size"));
        sizes.assign(count, whole.number() ? ceilDivide(whole, count) : floorDivide(whole, count));
        // Only a split that may be uneven gives its last part the rest.
        need(whole.number() || !call.has("num_outputs") || (sizes[0] * count).equals(whole));
        sizes.back() = whole.number() ? whole - sizes[0] * (count - 1) : sizes[0];
    }
    const Extent given = std::accumulate(sizes.begin(), sizes.end(), Extent(0));
    if (const auto open = std::ranges::find(sizes, -1, &Extent::number); open != sizes.end()) {
        *open = whole - given - 1;
    } else if (!leavesRest || whole.isAtMost(given)) {
        unify(given, whole);
    }
    need(std::ssize(sizes) == count);
    return sizes;
}

void splitUp(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    // These stand if the sizes are unknown.
    std::ranges::copy(partsOf(call.subject(), axis, Extents(call.outputCount()), false), call.outputs.begin());
    std::ranges::copy(partsOf(call.subject(), axis, splitSizes(call, shape[axis]), false), call.outputs.begin());
}

void unstack(Call& call) {
    const std::size_t axis = axisIn(call.integer("axis"), shapeIn(call.subject()).size());
    std::ranges::copy(partsOf(call.subject(), axis, Extents(call.outputCount(), 1), true), call.outputs.begin());
}

}  // namespace

Rules joiningRules() {
    static constexpr Rule rules[] = {
        {"concat", concat, "axis new_axis skips_first skips_last"},
        {"split", splitUp, "axis split at_points leaves_rest by_part_size num_outputs"},
        {"unstack", unstack, "axis"},
    };
    return rules;
}

}  // namespace netloupe::shapes
