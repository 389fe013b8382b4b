#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

namespace {

/// The last axis has the real part, or both parts.
void fourierTransform(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(shape.size() >= 2);
    call.output().shape = Extents(shape.size());
    Extent& size = shape[axisIn(call.integer("axis"), shape.size())];
    const bool givesReals = call.flag("onesided") && call.flag("inverse");
    if (call.has("length")) {
        size = productOf(call.extents("length"));
    } else if (givesReals) {
        size = (size - 1) * 2;
    }
    if (call.flag("onesided") && !givesReals) {
        size = floorDivide(size, 2) + 1;
    }
    shape.back() = givesReals ? 1 : 2;
    call.output().shape = shape;
}

void shortTimeTransform(Call& call) {
    call.output().shape = Extents{{}, {}, {}, 2};
    const Extents& signal = shapeIn(call.subject());
    need(signal.size() == 2 || signal.size() == 3);
    const Extent length = productOf(call.extents("length"));
    const Extent frames = floorDivide(signal[1] - length, productOf(call.extents("step"))) + 1;
    call.output().shape = {signal[0], frames, call.integer("onesided", 1) != 0 ? floorDivide(length, 2) + 1 : length,
                           2};
}

void melMatrix(Call& call) {
    call.output().shape = {floorDivide(productOf(call.extents("length")), 2) + 1, productOf(call.extents("bins"))};
}

/// The windows along an axis, each in a new last axis.
void unfold(Call& call) {
    Extents shape = shapeIn(call.subject());
    const Extent size = call.integer("size");
    Extent& along = shape[axisIn(call.integer("dim", -1), shape.size())];
    along = floorDivide(along - size, call.integer("step", 1)) + 1;
    shape.push_back(size);
    call.output().shape = shape;
}

/// The subject is [batch, channels, length], and the state keeps what the next call's first window needs.
void causalConvolution(Call& call) {
    call.macsPerElement = Extent();
    for (const char* variant : {"channels_last", "state_window", "state_length", "input_channels"}) {
        need(!call.flag(variant));
    }
    const Extents& weights = shapeIn(call.input(1));
    need(weights.size() == 3);
    call.macsPerElement = weights[2];
    Extents shape = shapeIn(call.subject());
    need(shape.size() == 3);
    call.output().shape = shape;
    shape[2] = (weights[2] - 1) * call.integer("dilation", 1);
    call.output(1).shape = shape;
}

}  // namespace

Rules signalRules() {
    static constexpr Rule rules[] = {
        {"fourier", fourierTransform, "axis length onesided inverse"},
        {"short_time_fourier", shortTimeTransform, "length step onesided"},
        {"mel_matrix", melMatrix, "length bins"},
        {"unfold", unfold, "dim size step"},
        {"causal_conv", causalConvolution, "dilation channels_last state_window state_length input_channels"},
    };
    return rules;
}

}  // namespace netloupe::shapes
