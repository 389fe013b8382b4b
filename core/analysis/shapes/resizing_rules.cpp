#include <algorithm>
#include <cmath>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

Extent scaledSize(const Extent& size, const Element& scale) {
    if (!scale.real || !(*scale.real > 0 && *scale.real < 1e9)) {
        return {};
    }
    if (size.number()) {
        // Runtimes multiply in single precision.
        return Element::ofReal(std::floor(static_cast<float>(*scale.real) * static_cast<float>(*size.number()))).whole;
    }
    const Extent in64ths = Element::ofReal(*scale.real * 64).whole;
    return floorDivide(size * in64ths, 64);
}

void keepAspectRatio(const Extents& shape, const std::vector<std::size_t>& axes, Extents& sizes, bool growing) {
    double scale = growing ? 0 : INFINITY;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const double ratio = static_cast<double>(numberIn(sizes[i])) / static_cast<double>(numberIn(shape[axes[i]]));
        scale = growing ? std::max(scale, ratio) : std::min(scale, ratio);
    }
    for (std::size_t i = 0; i < axes.size(); ++i) {
        sizes[i] = Element::ofReal(std::round(scale * static_cast<double>(numberIn(shape[axes[i]])))).whole;
    }
}

/// The `count` sizes or scales are for the given axes, for all, or for the spatial ones.
std::vector<std::size_t> resizedAxes(const Call& call, std::size_t rank, std::size_t count) {
    Integers listed;
    if (call.has("axes")) {
        listed = call.integers("axes");
    } else if (count == rank) {
        listed = axesFrom(0, count);
    } else {
        need(count + 2 == rank);
        listed = axesFrom(call.hasChannelsLast() ? 1 : 2, count);
    }
    std::vector<std::size_t> axes;
    for (const std::int64_t axis : listed) {
        axes.push_back(axisIn(axis, rank));
    }
    return axes;
}

void resize(Call& call) {
    Extents shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    Extents sizes = call.has("sizes") ? call.extents("sizes") : Extents();
    const Fact& second = call.input(1);
    const bool secondScales = call.flag("real_sizes_scale") && kindOf(second.dtype.element) == ElementKind::Float &&
                              sizes.size() == shape.size();
    // Where sizes and scales are both attributes, sizes count only if all are given.
    const bool lacksASize = call.flag("real_sizes_scale") && std::ranges::count(sizes, 0, &Extent::number) > 0;
    const bool scales =
        secondScales || sizes.empty() || sizes[0].number() == 0 || sizes[0].number() == -1 || lacksASize;
    const std::string_view holderOfFactors = secondScales ? "sizes" : "scales";
    const Elements factors = scales ? call.elements(holderOfFactors) : Elements();
    const std::size_t count = scales ? factors.size() : sizes.size();
    const std::vector<std::size_t> axes = resizedAxes(call, shape.size(), count);
    need(axes.size() == count && !(scales && call.flag("crops")));
    if (!scales && (call.flag("fits_within") || call.flag("covers"))) {
        keepAspectRatio(shape, axes, sizes, call.flag("covers"));
    }
    for (std::size_t i = 0; i < count; ++i) {
        shape[axes[i]] = scales ? scaledSize(shape[axes[i]], factors[i]) : sizes[i];
    }
    call.output().shape = shape;
}

/// Only the height and the width change, even where "sizes" has all four axes.
void resizeImage(Call& call) {
    Extents shape = call.subject().shape.value_or(Extents(4));
    need(shape.size() == 4);
    const std::size_t first = call.hasChannelsLast() ? 1 : 2;
    const Extents before{shape[first], shape[first + 1]};
    shape[first] = shape[first + 1] = Extent();
    call.output().shape = shape;
    const Elements given = call.elements("sizes");
    need(given.size() == 1 || given.size() == 2 || given.size() == 4);
    const bool scales = kindOf(call.input(1).dtype.element) == ElementKind::Float;
    for (std::size_t i = 0; i < 2; ++i) {
        Extent& size = shape[first + i];
        if (given.size() == 1) {
            // A zoom, which multiplies the gaps between pixels.
            size = (before[i] - 1) * given[0].whole + 1;
            continue;
        }
        const Element& entry = given[given.size() == 4 ? first + i : i];
        if (!scales) {
            size = entry.whole;
        } else if (entry.real && before[i].number()) {
            size =
                Element::ofReal(std::round(static_cast<float>(*entry.real) * static_cast<float>(*before[i].number())))
                    .whole;
        } else {
            size = before[i] * entry.whole;
        }
    }
    call.output().shape = shape;
}

}  // namespace

Rules resizingRules() {
    static constexpr Rule rules[] = {
        {"resize_image", resizeImage, "sizes"},
        {"resize", resize, "sizes scales axes real_sizes_scale crops fits_within covers"},
    };
    return rules;
}

}  // namespace netloupe::shapes
