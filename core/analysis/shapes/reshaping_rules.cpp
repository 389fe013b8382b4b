#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

void giveShape(Call& call, Extents shape) {
    call.output().shape = std::move(shape);
    call.output().takeElementsOf(call.subject());
}

/// Equal sizes cancel first, since a product of sums is hard to take apart again.
Extent remainingSize(Extents whole, const Extents& taken) {
    Extent divisor = 1;
    for (const Extent& size : taken) {
        const auto same = std::ranges::find_if(whole, [&](const Extent& other) { return other.equals(size); });
        if (same != whole.end() && size.number() != 0) {
            whole.erase(same);
        } else {
            divisor = divisor * size;
        }
    }
    return floorDivide(productOf(whole), divisor);
}

/// With the flag "vector_only", a second input that is no vector is ignored for "fallback", where [0] means a scalar.
Extents newShapeOf(const Call& call) {
    if (!call.flag("vector_only") || (call.hasInput(1) && shapeIn(call.input(1)).size() == 1)) {
        return call.extents("shape");
    }
    const Extents listed = call.has("fallback") ? call.extents("fallback") : Extents();
    need(!listed.empty() || productOf(shapeIn(call.subject())).number() == 1);
    return listed.size() == 1 && listed[0].number() == 0 ? Extents() : listed;
}

void reshape(Call& call) {
    const Fact& subject = call.subject();
    Extents target = newShapeOf(call);
    need(target.size() <= mostAxes);
    if (subject.order == AxisOrder::Packed && call.hasInput(1) && call.flag("lists_channels_last")) {
        need(target.size() == 4);
        std::rotate(target.begin() + 1, target.begin() + 3, target.end());
    }
    if (const std::int64_t axis = call.integer("free_axis", -1); axis >= 0 && axis < std::ssize(target)) {
        target[axis] = -1;
    }
    Extents fixed;
    for (std::size_t axis = 0; axis < target.size(); ++axis) {
        if (target[axis].number() == 0 && !call.flag("allowzero")) {
            target[axis] = subject.shape && axis < subject.shape->size() ? (*subject.shape)[axis] : Extent();
        }
        if (target[axis].number() != -1) {
            fixed.push_back(target[axis]);
        }
    }
    const bool isSolvable = subject.shape && fixed.size() + 1 == target.size();
    for (Extent& size : target) {
        if (size.number() == -1) {
            size = isSolvable ? remainingSize(*subject.shape, fixed) : Extent();
        }
    }
    const std::optional<std::int64_t> before = subject.shape ? productOf(*subject.shape).number() : std::nullopt;
    if (const std::optional<std::int64_t> after = productOf(target).number(); before && after && before != after) {
        throw Mismatch{fmt::format("its input has {} elements, which do not fill the new shape", *before)};
    }
    giveShape(call, std::move(target));
}

/// Only where that is the last axis: for others, the runtime that has this argument misplaces the later sizes.
void flattenUpTo(Call& call, std::int64_t last) {
    const std::span<const Extent> shape = shapeIn(call.subject());
    need(axisIn(last, shape.size()) + 1 == shape.size());
    const std::size_t first = axisIn(call.integer("axis", 1), shape.size());
    Extents result(shape.begin(), shape.begin() + first);
    result.push_back(productOf(shape.subspan(first)));
    giveShape(call, std::move(result));
}

/// To a matrix, unless there is a "last_axis".
void flatten(Call& call) {
    if (const std::int64_t last = call.integer("last_axis", 0); last != 0) {
        flattenUpTo(call, last);
        return;
    }
    call.output().shape = Extents(2);
    const std::span<const Extent> shape = shapeIn(call.subject());
    const std::int64_t axis = call.integer("axis", 1);
    const std::size_t cut = axis == std::ssize(shape) ? shape.size() : axisIn(axis, shape.size());
    giveShape(call, {productOf(shape.first(cut)), productOf(shape.subspan(cut))});
}

void squeeze(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const Integers axes = call.integers("axes", {});
    std::vector<bool> goes(shape.size());
    for (const std::int64_t axis : axes) {
        goes[axisIn(axis, shape.size())] = true;
        unify(shape[axisIn(axis, shape.size())], 1);
    }
    Extents kept;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        // Without axes all sizes of 1 go, so each size must be known to be 1 or not.
        if (axes.empty() && !Extent(2).isAtMost(shape[axis])) {
            goes[axis] = numberIn(shape[axis]) == 1;
        }
        if (!goes[axis]) {
            kept.push_back(shape[axis]);
        }
    }
    giveShape(call, std::move(kept));
}

void unsqueeze(Call& call) {
    Extents shape = shapeIn(call.subject());
    Integers axes = call.integers("axes");
    const std::size_t rank = shape.size() + axes.size();
    std::ranges::for_each(axes, [&](std::int64_t& axis) { axis = static_cast<std::int64_t>(axisIn(axis, rank)); });
    std::ranges::sort(axes);
    need(std::ranges::adjacent_find(axes) == axes.end());
    std::ranges::for_each(axes, [&](std::int64_t axis) { shape.insert(shape.begin() + axis, 1); });
    giveShape(call, std::move(shape));
}

/// Steps, each a record that adds one axis, if its method is "adding_word", or else removes one.
void editAxes(Call& call) {
    Extents shape = shapeIn(call.subject());
    const AttributeValue* steps = call.attribute("steps");
    need(steps != nullptr && steps->as<AttributeList>() != nullptr);
    for (const AttributeValue& step : *steps->as<AttributeList>()) {
        const auto* fields = step.as<Attributes>();
        need(fields != nullptr && fields->size() == 2 && shape.size() < mostAxes);
        const auto* method = (*fields)[0].value.as<EnumName>();
        const auto* axis = (*fields)[1].value.as<std::int64_t>();
        need(method != nullptr && axis != nullptr);
        if (method->name == call.word("adding_word")) {
            shape.insert(shape.begin() + axisIn(*axis, shape.size() + 1), 1);
        } else {
            shape.erase(shape.begin() + axisIn(*axis, shape.size()));
            shape.resize(std::max<std::size_t>(shape.size(), 1), 1);
        }
    }
    giveShape(call, std::move(shape));
}

void transpose(Call& call) {
    const Fact& subject = call.subject();
    Integers reversed(call.has("perm") ? 0 : shapeIn(subject).size());
    std::iota(reversed.rbegin(), reversed.rend(), 0);
    Integers order = call.integers("perm", reversed);
    Fact& result = call.output();
    result.shape = Extents(order.size());
    const Extents& shape = shapeIn(subject);
    const bool addsAxes = call.flag("negative_adds_axis");
    if (!addsAxes && order.size() != shape.size()) {
        throw Mismatch{fmt::format("it orders {} axes, but its input has {}", order.size(), shape.size())};
    }
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        (*result.shape)[axis] = addsAxes && order[axis] < 0 ? 1 : shape[axisIn(order[axis], shape.size())];
    }
    if (!addsAxes && subject.elements() != nullptr) {
        Integers source(shape.size());
        result.computeElements([&](auto at) {
            for (std::size_t axis = 0; axis < order.size(); ++axis) {
                source[axisIn(order[axis], shape.size())] = at[axis];
            }
            return (*subject.elements())[offsetOf(source, shape)];
        });
    }
}

void moveChannels(Call& call) {
    Extents shape = shapeIn(call.subject());
    const bool wasLast = call.subject().order == AxisOrder::ChannelsLast;
    if (wasLast == (call.output().order == AxisOrder::ChannelsLast) || shape.size() <= 2) {
        giveShape(call, std::move(shape));
        return;
    }
    std::rotate(shape.begin() + 1, wasLast ? shape.end() - 1 : shape.begin() + 2, shape.end());
    call.output().shape = std::move(shape);
}

}  // namespace

Rules reshapingRules() {
    static constexpr Rule rules[] = {
        {"reshape", reshape, "shape lists_channels_last free_axis allowzero vector_only fallback"},
        {"flatten", flatten, "axis last_axis"},
        {"squeeze", squeeze, "axes"},
        {"unsqueeze", unsqueeze, "axes"},
        {"edit_axes", editAxes, "steps adding_word"},
        {"transpose", transpose, "perm negative_adds_axis"},
        {"move_channels", moveChannels},
    };
    return rules;
}

}  // namespace netloupe::shapes
