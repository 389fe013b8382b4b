#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

/// A batch of images of any number of spatial axes.
struct Images {
    explicit Images(const Call& call) : shape(shapeIn(call.subject())), isLast(call.hasChannelsLast()) {
        need(shape.size() >= (call.flag("unbatched") ? 2 : 3));
        firstAxis = isLast || call.flag("unbatched") ? 1 : 2;
        if (call.flag("ends_in_image")) {
            firstAxis = shape.size() - 2;
        }
    }

    std::size_t axes() const { return shape.size() - (isLast ? 2 : firstAxis); }
    Extent& along(std::size_t axis) { return shape[firstAxis + axis]; }
    Extent& channels() { return isLast ? shape.back() : shape[firstAxis - 1]; }

    Extents shape;
    bool isLast;
    std::size_t firstAxis;
};

/// A window that slides over them.
struct Window {
    Window(const Call& call, std::size_t axes) : Window(call, axes, call.extents("kernel")) {}

    Window(const Call& call, std::size_t axes, Extents sizes)
        : kernel(std::move(sizes)),
          strides(perAxis(call, "strides", axes)),
          dilations(perAxis(call, "dilations", axes)),
          mode(modeOf(call)),
          isSame(mode.starts_with("SAME") || mode == "CAUSAL"),
          before(axes, 0),
          after(axes, 0) {
        if (dropsWidth(call, axes)) {
            kernel.resize(1);
        }
        kernel = spatialPartOf(call, std::move(kernel), axes, 1);
        need(kernel.size() == axes);
        const bool ignoresPads = isSame || (mode == "VALID" && !call.flag("pads_valid"));
        if (!call.has("pads") || (ignoresPads && !call.flag("always_pads"))) {
            return;
        }
        Extents pads = call.extents("pads");
        if (dropsWidth(call, axes) && pads.size() == 4) {
            pads = {pads[0], pads[2]};
        }
        pads = spatialPartOf(call, std::move(pads), axes, 2);
        need(pads.size() == 2 * axes || (pads.size() == axes && call.flag("one_pad_for_both_ends")));
        const bool inPairs = call.flag("pairs") || (call.flag("pairs_if_both") && pads.size() == 2 * axes);
        for (std::size_t axis = 0; axis < axes; ++axis) {
            before[axis] = pads[inPairs ? 2 * axis : axis];
            after[axis] = pads[inPairs ? 2 * axis + 1 : (axis + axes) % pads.size()];
        }
    }

    /// One attribute may hold either a word or the pads.
    static std::string modeOf(const Call& call) {
        const AttributeValue* given = call.attribute("auto_pad");
        const bool isList = given != nullptr && (given->as<std::vector<std::int64_t>>() != nullptr ||
                                                 given->as<AttributeList>() != nullptr);
        return isList ? "" : upperCase(call.word("auto_pad"));
    }

    /// A window for images then slides over a sequence as over a column.
    static bool dropsWidth(const Call& call, std::size_t axes) { return axes == 1 && call.flag("also_on_sequences"); }

    /// Some formats list the batch and the channels too, or give one number for all axes.
    static Extents spatialPartOf(const Call& call, Extents values, std::size_t axes, std::ptrdiff_t each) {
        if (values.size() == 1 && call.flag("one_for_all_axes")) {
            return Extents(axes, values[0]);
        }
        if (values.size() != (axes + 2) * each || !call.flag("lists_all_axes")) {
            return values;
        }
        const auto first = values.begin() + each * (call.hasChannelsLast() ? 1 : 2);
        return {first, first + each * static_cast<std::ptrdiff_t>(axes)};
    }

    static Extents perAxis(const Call& call, std::string_view argument, std::size_t axes, std::int64_t absent = 1) {
        Extents values = call.has(argument) ? call.extents(argument) : Extents(axes, absent);
        if (dropsWidth(call, axes)) {
            values.resize(1);
        }
        values = spatialPartOf(call, std::move(values), axes, 1);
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
Extent weightsPerChannel(const Call& call, const Extent& channels, const Extent& otherChannels, std::size_t axes) {
    const Fact& weights = call.weight();
    const Extent stored = weights.shape ? floorDivide(productOf(*weights.shape), channels) : Extent();
    if (stored.number() > 0) {
        return stored;
    }
    return floorDivide(otherChannels, std::max<std::int64_t>(call.integer("group", 1), 1)) *
           productOf(Window::spatialPartOf(call, call.extents("kernel"), axes, 1));
}

void convolve(Call& call) {
    call.macsPerElement = Extent();
    const Extent channels = productOf(call.extents("channels"));
    need(channels.number() != 0);
    if (!call.subject().shape) {
        const std::size_t batchAxes = call.flag("unbatched") ? 0 : 1;
        call.macsPerElement = weightsPerChannel(call, channels, {}, 1);
        // One size may then stand for any number of axes.
        need(!call.flag("ends_in_image") &&
             (call.weight().shape || call.extents("kernel").size() > 1 || !call.flag("one_for_all_axes")));
        Extents shape(call.extents("kernel").size() + 1 + batchAxes);
        shape[call.hasChannelsLast() ? shape.size() - 1 : batchAxes] = channels;
        call.output().shape = std::move(shape);
        return;
    }
    Images images(call);
    call.macsPerElement = weightsPerChannel(call, channels, images.channels(), images.axes());
    if (call.has("channels_per_group")) {
        unify(images.channels(), productOf(call.extents("channels_per_group")) * call.integer("group", 1));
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

/// A depthwise convolution, and then one that mixes the channels.
void convolveSeparably(Call& call) {
    convolve(call);
    call.macsPerElement.reset();
    call.macs = Extent();
    const Extent places = floorDivide(productOf(shapeIn(call.output())), productOf(call.extents("channels")));
    call.macs = places * (productOf(shapeIn(call.weight())) + productOf(call.extents("mixing")));
}

void convolveTransposed(Call& call) {
    call.macs = Extent();
    Images images(call);
    const Extent channels =
        productOf(call.extents(call.has("transposed_channels") ? "transposed_channels" : "channels"));
    need(channels.number() != 0);
    call.macs = productOf(images.shape) * weightsPerChannel(call, images.channels(), channels, images.axes());
    const Window window(call, images.axes());
    const Extents extra = Window::perAxis(call, "output_padding", images.axes(), 0);
    const Extents given = call.has("output_shape") ? call.extents("output_shape") : Extents();
    need(given.empty() || given.size() >= images.axes());
    images.channels() = channels;
    for (std::size_t axis = 0; axis < images.axes(); ++axis) {
        Extent& size = images.along(axis);
        if (!given.empty()) {
            size = given[given.size() - images.axes() + axis];
        } else if (call.flag("covers_stride")) {
            need(!call.has("output_padding"));
            size = size * window.strides[axis] +
                   (window.isSame ? 0 : maximum(window.reach(axis) - window.strides[axis], 0));
        } else if (window.isSame) {
            size = size * window.strides[axis] + (call.flag("same_adds_padding") ? extra[axis] : 0);
        } else if (window.mode == "VALID" && call.flag("valid_ignores_dilations")) {
            size = (size - 1) * window.strides[axis] + window.kernel[axis] + extra[axis];
        } else {
            size = (size - 1) * window.strides[axis] + window.reach(axis) + extra[axis] - window.padded(0, axis);
        }
    }
    call.output().shape = images.shape;
}

void convolveEitherWay(Call& call) {
    if (call.flag("transposed")) {
        convolveTransposed(call);
    } else {
        convolve(call);
    }
}

Extent pooledSize(const Call& call, const Window& window, const Extent& size, std::size_t axis) {
    const Extent& stride = window.strides[axis];
    const Extent padded = window.padded(size, axis);
    if (window.isSame && call.flag("same_may_ignore_dilation") && window.dilations[axis].number() != 1) {
        return {};
    }
    if (window.isSame) {
        return ceilDivide(padded, stride);
    }
    Extent room = padded - window.reach(axis);
    if (room.number() && call.flag("shrinks_kernel")) {
        room = maximum(room, 0);
    }
    const bool roundsUp = call.integer("ceil_mode", 0) == 1 && (window.mode != "VALID" || call.flag("rounds_valid"));
    if (!roundsUp) {
        // Runtimes round in different directions for a window that is larger than its image.
        if (room.number().value_or(0) < 0 && (room + stride).number() > 0) {
            return {};
        }
        return floorDivide(room, stride) + 1;
    }
    const Extent steps = ceilDivide(room, stride);
    // A window that would start in the padding at the end is left out.
    const bool mayDrop = call.flag("drops_empty_window") && !(window.after[axis] + stride).isAtMost(window.reach(axis));
    return (mayDrop ? minimum(steps, floorDivide(size + window.before[axis] - 1, stride)) : steps) + 1;
}

void pool(Call& call) {
    Images images(call);
    if (call.flag("adaptive") && !call.flag("global")) {
        const Extents sizes = call.extents("kernel");
        need(sizes.size() == images.axes());
        std::ranges::copy(sizes, &images.along(0));
        call.output().shape = images.shape;
        return;
    }
    std::optional<Window> window;
    if (!call.flag("global")) {
        window.emplace(call, images.axes());
    } else if (call.flag("global_slides")) {
        const auto first = images.shape.begin() + images.firstAxis;
        window.emplace(call, images.axes(), Extents(first, first + images.axes()));
    }
    for (std::size_t axis = 0; axis < images.axes(); ++axis) {
        images.along(axis) = window ? pooledSize(call, *window, images.along(axis), axis) : 1;
    }
    if (call.flag("global") && call.integer("keepdims", 1) == 0) {
        images.shape =
            call.flag("unbatched") ? Extents{images.channels()} : Extents{images.shape[0], images.channels()};
    }
    call.output(0).shape = call.output(1).shape = images.shape;
}

}  // namespace

Rules windowRules() {
    static const std::string window =
        "kernel strides dilations auto_pad pads always_pads pads_valid also_on_sequences one_pad_for_both_ends pairs "
        "one_for_all_axes lists_all_axes ends_in_image unbatched pairs_if_both ";
    static const std::string ofConvolution = window + "weight channels channels_per_group group";
    static const std::string ofSeparable = ofConvolution + " mixing";
    static const std::string ofTransposed = window +
                                            "weight channels group output_padding output_shape same_adds_padding "
                                            "valid_ignores_dilations covers_stride transposed_channels";
    static const std::string ofEither = ofTransposed + " transposed channels_per_group";
    static const std::string ofPool = window +
                                      "adaptive global keepdims ceil_mode rounds_valid global_slides shrinks_kernel "
                                      "drops_empty_window same_may_ignore_dilation";
    static const Rule rules[] = {
        {"conv", convolve, ofConvolution},
        {"separable_conv", convolveSeparably, ofSeparable},
        {"conv_transpose", convolveTransposed, ofTransposed},
        {"either_conv", convolveEitherWay, ofEither},
        {"pool", pool, ofPool},
    };
    return rules;
}

}  // namespace netloupe::shapes
