#include "formats/tflite/scale_grids.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "core/tensor/views.h"

namespace netloupe::tflite {

namespace {

/// By axis, how many positions share a scale. Nothing if the details make no sense for the shape.
std::optional<std::vector<std::int64_t>> blockShapeOf(const FlatTable& details,
                                                      const std::vector<std::int64_t>& shape) {
    std::vector<std::int64_t> blocks = shape;
    if (details.is("BlockwiseQuantization")) {
        blocks = details.vector("block_shape").integers();
    } else {
        const std::vector<std::int64_t> axes = details.vector("quantized_dimensions").integers();
        const bool ascend = std::ranges::adjacent_find(axes, std::greater_equal()) == axes.end();
        if (axes.empty() || !ascend || axes.front() < 0 || axes.back() >= std::ssize(shape)) {
            return std::nullopt;
        }
        std::ranges::for_each(axes, [&](std::int64_t axis) { blocks[axis] = 1; });
        if (details.integer("block_size") != 0) {
            blocks.back() = details.integer("block_size");
        }
    }
    const bool isValid =
        blocks.size() == shape.size() && std::ranges::all_of(blocks, [](std::int64_t size) { return size > 0; });
    return isValid ? std::optional(blocks) : std::nullopt;
}

/// `grid` is empty if there is none.
TensorPtr onGrid(const TensorPtr& part, const std::vector<std::int64_t>& grid) {
    if (!part || part->elementCount() == 1 || part->state != DataState::Present) {
        return part;
    }
    if (!grid.empty() && elementCountOf(grid) == part->elementCount()) {
        return reshaped(part, grid);
    }
    const auto misfit = std::make_shared<Tensor>(*part);
    misfit->setProblem(DataState::Unsupported, "it does not fit the quantised axes and their blocks");
    return misfit;
}

}  // namespace

Quantization arrangedAs(const FlatTable& details, Quantization parts, const std::vector<std::int64_t>& shape) {
    if (details.is("BlockwiseQuantization") && details.vector("block_shape").empty()) {
        parts.axis = -1;
        parts.block = details.integer("block_size");
        return parts;
    }

    std::vector<std::int64_t> grid;
    const std::optional<std::vector<std::int64_t>> blocks = blockShapeOf(details, shape);
    for (std::size_t axis = 0; blocks && axis < shape.size(); ++axis) {
        const std::int64_t block = (*blocks)[axis];
        grid.push_back((shape[axis] - 1) / block + 1);
        // A grid stands for equal blocks, so an axis whose last block is shorter needs its size said. Only one can.
        if (grid.back() > 1 && shape[axis] % block != 0) {
            if (parts.axis) {
                grid.clear();
                break;
            }
            parts.axis = axis;
            parts.block = block;
        }
    }
    parts.scales = onGrid(parts.scales, grid);
    parts.zeroPoints = onGrid(parts.zeroPoints, grid);
    return parts;
}

}  // namespace netloupe::tflite
