#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/shapes/rules.h"

namespace netloupe::shapes {
namespace {

/// A batch of images of any number of spatial axes.
struct Images {
    explicit Images(const Call& call)
        : shape(shapeIn(call.subject())), isLast(call.order() == AxisOrder::ChannelsLast) {
        need(shape.size() >= 3);
    }

    std::size_t axes() const { return shape.size() - 2; }
    Extent& along(std::size_t axis) { return shape[axis + (isLast ? 1 : 2)]; }
    Extent& channels() { return isLast ? shape.back() : shape[1]; }

    Extents shape;
    bool isLast;
};

/// A window that slides over them.
struct Window {
    Window(const Call& call, std::size_t axes)
        : kernel(call.extents("kernel")),
          strides(perAxis(call, "strides", axes)),
          dilations(perAxis(call, "dilations", axes)),
          mode(call.word("auto_pad")),
          isSame(mode.starts_with("SAME")),
          before(axes, 0),
          after(axes, 0) {
        need(kernel.size() == axes);
        if (!call.has("pads") || ((isSame || mode == "VALID") && !call.flag("always_pads"))) {
            return;
        }
        const Extents pads = call.extents("pads");
        need(pads.size() == 2 * axes || (pads.size() == axes && call.flag("one_pad_for_both_ends")));
        const bool inPairs = call.flag("pairs");
        for (std::size_t axis = 0; axis < axes; ++axis) {
            before[axis] = pads[inPairs ? 2 * axis : axis];
            after[axis] = pads[inPairs ? 2 * axis + 1 : (axis + axes) % pads.size()];
        }
    }

    static Extents perAxis(const Call& call, std::string_view argument, std::size_t axes, std::int64_t absent = 1) {
        Extents values = call.has(argument) ? call.extents(argument) : Extents(axes, absent);
        need(values.size() == axes);
        return values;
    }
    Extent reach(std::size_t axis) const { return dilations[axis] * (kernel[axis] - 1) + 1; }
    Extent padded(const Extent& size, std::size_t axis) const { return size + before[axis] + after[axis]; }

    Extents kernel;
    Extents strides;
    Extents dilations;
    std::string mode;
    bool isSame;
    Extents before;
    Extents after;
};

/// The weights that meet in one channel. Files state their groups less reliably than the size of their weights.
Extent weightsPerChannel(const Call& call, const Extent& channels, const Extent& otherChannels) {
    const Fact& weights = call.operand("w", 1);
    const Extent stored = weights.shape ? floorDivide(productOf(*weights.shape), channels) : Extent();
    if (stored.number() > 0) {
        return stored;
    }
    return floorDivide(otherChannels, std::max<std::int64_t>(call.integer("group", 1), 1)) *
           productOf(call.extents("kernel"));
}

void convolve(Call& call) {
    call.macsPerElement = Extent();
    const Extent channels = productOf(call.extents("channels"));
    need(channels.number() != 0);
    if (!call.subject().shape) {
        call.output().shape = Extents(call.extents("kernel").size() + 2);
        (call.order() == AxisOrder::ChannelsLast ? call.output().shape->back() : (*call.output().shape)[1]) = channels;
        call.macsPerElement = weightsPerChannel(call, channels, {});
        return;
    }
    Images images(call);
    call.macsPerElement = weightsPerChannel(call, channels, images.channels());
    if (call.has("channels_per_group")) {
        agreed(images.channels(), productOf(call.extents("channels_per_group")) * call.integer("group", 1));
    }
    const Window window(call, images.axes());
    images.channels() = channels;
    for (std::size_t axis = 0; axis < images.axes(); ++axis) {
        Extent& size = images.along(axis);
        size = window.isSame ? ceilDivide(size, window.strides[axis])
                             : floorDivide(window.padded(size, axis) - window.reach(axis), window.strides[axis]) + 1;
    }
    call.output().shape = images.shape;
}

void convolveTransposed(Call& call) {
    call.macs = Extent();
    Images images(call);
    const Extent channels = productOf(call.extents("channels"));
    need(channels.number() != 0);
    call.macs = productOf(images.shape) * weightsPerChannel(call, images.channels(), channels);
    const Window window(call, images.axes());
    const Extents extra = Window::perAxis(call, "output_padding", images.axes(), 0);
    const Extents given = call.has("output_shape") ? call.extents("output_shape") : Extents();
    need(given.empty() || given.size() >= images.axes());
    images.channels() = channels;
    for (std::size_t axis = 0; axis < images.axes(); ++axis) {
        Extent& size = images.along(axis);
        size = !given.empty() ? given[given.size() - images.axes() + axis]
               : window.isSame
                   ? size * window.strides[axis]
                   : (size - 1) * window.strides[axis] + window.reach(axis) + extra[axis] - window.padded(0, axis);
    }
    call.output().shape = images.shape;
}

Extent pooledSize(const Call& call, const Window& window, const Extent& size, std::size_t axis) {
    const Extent& stride = window.strides[axis];
    const Extent padded = window.padded(size, axis);
    if (window.isSame) {
        return ceilDivide(padded, stride);
    }
    Extent room = padded - window.reach(axis);
    if (room.number() && call.flag("shrinks_kernel")) {
        room = maximum(room, 0);
    }
    const std::string rounding = call.word("ceil_mode");
    if ((rounding != "1" && rounding != "CEIL") || (window.mode == "VALID" && !call.flag("rounds_valid"))) {
        return floorDivide(room, stride) + 1;
    }
    const Extent steps = ceilDivide(room, stride);
    // A window that would start in the padding at the end is left out.
    const bool mayDrop = call.flag("drops_empty_window") && !(window.after[axis] + stride).isAtMost(window.reach(axis));
    return (mayDrop ? minimum(steps, floorDivide(size + window.before[axis] - 1, stride)) : steps) + 1;
}

void pool(Call& call) {
    Images images(call);
    const std::optional<Window> window =
        call.flag("global") ? std::nullopt : std::optional(Window(call, images.axes()));
    for (std::size_t axis = 0; axis < images.axes(); ++axis) {
        images.along(axis) = window ? pooledSize(call, *window, images.along(axis), axis) : 1;
    }
    call.output(0).shape = call.output(1).shape = images.shape;
}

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

/// The sizes or scales are for the given axes, for all, or for the spatial ones.
void resize(Call& call) {
    Extents shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    Extents sizes = call.has("sizes") ? call.extents("sizes") : Extents();
    const Fact& second = call.input(1);
    const bool secondScales = call.flag("real_sizes_scale") && kindOf(second.dtype.element) == ElementKind::Float &&
                              sizes.size() == shape.size();
    const bool scales = secondScales || sizes.empty() || sizes[0].number() == 0;
    const Elements factors = scales ? call.elements(secondScales ? "sizes" : "scales") : Elements();
    const std::size_t count = scales ? factors.size() : sizes.size();
    const std::size_t first = count == shape.size() ? 0 : call.order() == AxisOrder::ChannelsLast ? 1 : 2;

    need(call.has("axes") || count == shape.size() || count + 2 == shape.size());
    std::vector<std::size_t> axes;
    for (const std::int64_t axis : call.integers("axes", axesFrom(first, count))) {
        axes.push_back(axisIn(axis, shape.size()));
    }
    need(axes.size() == count && !(scales && call.word("coordinate_transformation_mode") == "tf_crop_and_resize"));
    if (const std::string policy = call.word("keep_aspect_ratio_policy"); !scales && policy.starts_with("not_")) {
        keepAspectRatio(shape, axes, sizes, policy == "not_smaller");
    }
    for (std::size_t i = 0; i < count; ++i) {
        shape[axes[i]] = scales ? scaledSize(shape[axes[i]], factors[i]) : sizes[i];
    }
    call.output().shape = shape;
}

}  // namespace

Rules windowRules() {
    return {{"conv", convolve}, {"conv_transpose", convolveTransposed}, {"pool", pool}, {"resize", resize}};
}

}  // namespace netloupe::shapes
