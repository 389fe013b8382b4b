#include <algorithm>
#include <cmath>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

void spelled(Call& /*call*/) {}

/// A constant's own tensor comes before any rule; this is for one that a function's caller supplies.
void constant(Call& call) {
    const AttributeValue* value = call.attribute("value");
    need(value != nullptr);
    if (const auto* tensor = value->as<TensorPtr>()) {
        call.output() = Fact::of(*tensor);
        return;
    }
    const Elements elements = call.elements("value");
    const bool isScalar = value->as<float>() != nullptr || value->as<std::int64_t>() != nullptr;
    const bool isReal = value->as<float>() != nullptr || value->as<std::vector<float>>() != nullptr;
    call.output().dtype = isReal ? ElementType::Float32 : ElementType::Int64;
    call.output().shape = isScalar ? Extents() : Extents{std::ssize(elements)};
    call.output().setElements(elements);
}

void fill(Call& call) {
    Fact& result = call.output();
    result.shape = call.extents("shape");
    if (result.smallShape() && call.has("value")) {
        const Elements value = call.elements("value");
        need(value.size() == 1);
        result.computeElements([&](auto) { return value[0]; });
    }
}

void range(Call& call) {
    Fact& result = call.output();
    result.shape = Extents(1);
    const Elements bounds = call.elements("bounds");
    need(bounds.size() == 3);
    const Extent& start = bounds[0].whole;
    const Extent& step = bounds[2].whole;
    if (start.isKnown() && bounds[1].whole.isKnown() && step.number()) {
        const Extent direction = *step.number() < 0 ? -1 : 1;
        result.shape = {maximum(ceilDivide((bounds[1].whole - start) * direction, step * direction), 0)};
        result.computeElements([&](auto at) { return Element::of(start + step * at[0]); });
    } else if (bounds[0].real && bounds[1].real && bounds[2].real) {
        // Near a whole number, the count depends on the precision in which a runtime divides.
        const double count = (*bounds[1].real - *bounds[0].real) / *bounds[2].real;
        need(std::abs(count - std::round(count)) > 1e-4 || count == std::round(count));
        result.shape = {maximum(Element::ofReal(std::ceil(count)).whole, 0)};
    }
}

void sizes(Call& call) {
    Fact& result = call.output();
    result.shape = Extents(1);
    Extents shape = shapeIn(call.subject());
    if (call.subject().order == AxisOrder::Packed && result.order == AxisOrder::ChannelsLast) {
        need(shape.size() == 4);
        std::rotate(shape.begin() + 1, shape.begin() + 2, shape.end());
    }
    const std::int64_t rank = std::ssize(shape);
    const auto bound = [&](std::string_view name, std::string_view switchName, std::int64_t absent) {
        const std::int64_t given = call.integer(switchName, 1) != 0 ? call.integer(name, absent) : absent;
        return std::clamp<std::int64_t>(given < 0 ? given + rank : given, 0, rank);
    };
    const std::int64_t first = bound("start", "has_start", 0);
    const std::int64_t end = std::max(first, bound("end", "has_end", rank));
    result.shape = {end - first};
    result.setElements(elementsOf({shape.begin() + first, shape.begin() + end}));
}

/// The sizes of all inputs broadcast together, or one of those sizes. "all_axes" is the axis that stands for all.
void sizesAlong(Call& call) {
    const std::int64_t allAxes = call.integer("all_axes");
    Extents shape;
    for (std::size_t i = 0; i < call.inputCount(); ++i) {
        shape = broadcastOf(shape, shapeIn(call.input(i)));
    }
    if (const std::int64_t axis = call.integer("axis", allAxes); axis != allAxes) {
        need(axis >= 0);
        shape = {shape[axisIn(axis, shape.size())]};
    }
    call.output().shape = {std::ssize(shape)};
    call.output().setElements(elementsOf(shape));
}

void elementCount(Call& call) {
    call.output().shape = Extents();
    call.output().setElements({Element::of(productOf(shapeIn(call.subject())))});
}

void rank(Call& call) {
    call.output().shape = Extents();
    call.output().setElements({Element::of(std::ssize(shapeIn(call.subject())))});
}

void oneHot(Call& call) {
    Extents shape = shapeIn(call.subject());
    const Elements depth = call.elements("depth");
    need(depth.size() == 1);
    shape.insert(shape.begin() + axisIn(call.integer("axis", -1), shape.size() + 1), depth[0].whole);
    call.output().shape = shape;
}

void nonZero(Call& call) {
    call.output().shape = Extents(2);
    const Fact& subject = call.subject();
    Extent count;
    if (const Elements* all = subject.elements();
        all != nullptr && std::ranges::all_of(*all, [](const Element& item) { return item.real.has_value(); })) {
        count = std::ranges::count_if(*all, [](const Element& element) { return element.real != 0; });
    }
    const Extent axes = std::ssize(shapeIn(subject));
    need(axes.number() > 0);
    call.output().shape = Extents{axes, count};
}

}  // namespace

Rules creatingRules() {
    static constexpr Rule rules[] = {
        {"spelled", spelled},
        {"constant", constant, "value"},
        {"fill", fill, "shape value"},
        {"range", range, "bounds"},
        {"shape", sizes, "start end has_start has_end"},
        {"sizes_along", sizesAlong, "axis all_axes"},
        {"size", elementCount},
        {"rank", rank},
        {"one_hot", oneHot, "depth axis"},
        {"non_zero", nonZero},
    };
    return rules;
}

}  // namespace netloupe::shapes
