#include <algorithm>

#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

namespace {

/// The subject is [batch, channels × block, windows].
void foldColumns(Call& call) {
    const Extents& columns = shapeIn(call.subject());
    need(columns.size() == 3);
    Extents shape{columns[0], floorDivide(columns[1], productOf(call.extents("block")))};
    std::ranges::copy(call.extents("image"), std::back_inserter(shape));
    call.output().shape = shape;
}

void unpool(Call& call) {
    if (call.has("shape")) {
        call.output().shape = call.extents("shape");
        return;
    }
    Extents shape = shapeIn(call.subject());
    const Extents kernel = call.extents("kernel");
    const std::size_t axes = kernel.size();
    const Extents strides = call.has("strides") ? call.extents("strides") : Extents(axes, 1);
    const Extents pads = call.has("pads") ? call.extents("pads") : Extents(2 * axes, 0);
    need(shape.size() == axes + 2 && strides.size() == axes && pads.size() == 2 * axes);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        shape[axis + 2] = (shape[axis + 2] - 1) * strides[axis] + kernel[axis] - pads[axis] - pads[axes + axis];
    }
    call.output().shape = shape;
}

/// The channels are padded to whole blocks, whose size depends on the processor and divides "largest_block".
void blockChannels(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(shape.size() >= 3);
    if (call.flag("channels_last")) {
        std::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
    }
    const Extent block = call.integer("largest_block");
    if (!(floorDivide(shape[1], block) * block).equals(shape[1])) {
        shape[1] = Extent();
    }
    call.output().shape = shape;
}

void unblockChannels(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(shape.size() >= 3);
    shape[1] = call.integer("channels");
    if (call.flag("channels_last")) {
        std::rotate(shape.begin() + 1, shape.begin() + 2, shape.end());
    }
    call.output().shape = shape;
}

}  // namespace

Rules imageRules() {
    static constexpr Rule rules[] = {
        {"fold_columns", foldColumns, "image block"},
        {"unpool", unpool, "shape kernel strides pads"},
        {"block_channels", blockChannels, "channels_last largest_block"},
        {"unblock_channels", unblockChannels, "channels channels_last"},
    };
    return rules;
}

}  // namespace netloupe::shapes
