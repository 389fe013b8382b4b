#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {
namespace {

/// Moves blocks between the channels and the other axes.
template <bool ToSpace>
void moveBlocks(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(shape.size() == 4);
    const Extent block = call.integer("blocksize");
    const std::size_t channels = call.hasChannelsLast() ? 3 : 1;
    for (std::size_t axis = 1; axis < 4; ++axis) {
        const Extent factor = axis == channels ? block * block : block;
        const bool shrinks = ToSpace ? axis == channels : axis != channels;
        shape[axis] = shrinks ? floorDivide(shape[axis], factor) : shape[axis] * factor;
    }
    call.output().shape = shape;
}

/// Moves blocks between the batch and the spatial axes.
template <bool ToSpace>
void moveBatch(Call& call) {
    Extents shape = shapeIn(call.subject());
    const Extents block = call.extents("block");
    const Extents margins = call.extents("margins");
    const std::size_t first = call.hasChannelsLast() ? 1 : 2;
    need(margins.size() == 2 * block.size() && first + block.size() <= shape.size());
    shape[0] = ToSpace ? floorDivide(shape[0], productOf(block)) : shape[0] * productOf(block);
    for (std::size_t i = 0; i < block.size(); ++i) {
        const Extent margin = margins[2 * i] + margins[2 * i + 1];
        Extent& size = shape[first + i];
        size = ToSpace ? size * block[i] - margin : floorDivide(size + margin, block[i]);
    }
    call.output().shape = shape;
}

}  // namespace

Rules blockRules() {
    static constexpr Rule rules[] = {
        {"depth_to_space", moveBlocks<true>, "blocksize"},
        {"space_to_depth", moveBlocks<false>, "blocksize"},
        {"batch_to_space", moveBatch<true>, "block margins"},
        {"space_to_batch", moveBatch<false>, "block margins"},
    };
    return rules;
}

}  // namespace netloupe::shapes
