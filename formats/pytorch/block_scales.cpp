#include "formats/pytorch/block_scales.h"

#include <algorithm>
#include <functional>

#include "core/tensor/computed_data.h"

namespace netloupe::pytorch {

namespace {

using Sizes = std::vector<std::int64_t>;

/// Along each axis. Nothing unless the blocks fill the shape exactly.
std::optional<Sizes> quotientsOf(const Sizes& shape, const Sizes& divisors) {
    if (divisors.size() != shape.size()) {
        return std::nullopt;
    }
    Sizes quotients;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (divisors[axis] <= 0 || shape[axis] % divisors[axis] != 0) {
            return std::nullopt;
        }
        quotients.push_back(shape[axis] / divisors[axis]);
    }
    return quotients;
}

/// A tensor of that shape, whose element `i` is element `positionOf(i)` of `stored`.
TensorPtr gathered(const TensorPtr& stored, const Sizes& shape,
                   std::function<std::uint64_t(std::uint64_t)> positionOf) {
    const auto tensor = std::make_shared<Tensor>(*stored);
    tensor->shape = shape;
    if (stored->state != DataState::Present) {
        return tensor;
    }
    tensor->setData(computedData<std::byte>([stored, positionOf = std::move(positionOf)](const std::stop_token& stop) {
        const std::size_t width = widthOf(stored->dtype.element);
        std::vector<std::byte> elements(stored->elementCount() * width);
        stored->open(stop)->read(0, elements);
        return [positionOf, width, elements = std::move(elements)](std::uint64_t first, std::span<std::byte> out) {
            for (std::size_t i = 0; i < out.size() / width; ++i) {
                std::copy_n(&elements[positionOf(first + i) * width], width, &out[i * width]);
            }
        };
    }));
    return tensor;
}

/// The elements of `stored`, which are taken to have the shape `from`, each repeated so that they fill `shape`.
TensorPtr stretched(const TensorPtr& stored, const Sizes& from, const Sizes& shape) {
    if (!stored || stored->elementCount() == 1 || stored->shape == shape) {
        return stored;
    }
    return gathered(stored, shape, [from, shape](std::uint64_t element) {
        std::uint64_t position = 0;
        std::uint64_t stride = 1;
        for (std::size_t axis = shape.size(); axis-- > 0; element /= shape[axis]) {
            position += element % shape[axis] / (shape[axis] / from[axis]) * stride;
            stride *= from[axis];
        }
        return position;
    });
}

}  // namespace

std::optional<Quantization> blockScales(const Sizes& shape, const TensorPtr& scales, const TensorPtr& zeroPoints,
                                        Sizes blockSizes) {
    const std::uint64_t entries = scales->elementCount();
    if (entries == 0 || (zeroPoints && zeroPoints->elementCount() != entries && zeroPoints->elementCount() != 1)) {
        return std::nullopt;
    }
    if (entries == 1) {
        return Quantization{.scales = scales, .zeroPoints = zeroPoints};
    }
    // Slicing and transposing a tensor can leave its stated sizes behind, so the scales are asked first.
    blockSizes = quotientsOf(shape, scales->shape).value_or(blockSizes);
    const std::optional<Sizes> counts = quotientsOf(shape, blockSizes);
    if (!counts || elementCountOf(*counts) != entries) {
        return std::nullopt;
    }
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (blockSizes[axis] == 1 && static_cast<std::uint64_t>(shape[axis]) == entries) {
            return Quantization{.scales = scales, .zeroPoints = zeroPoints, .axis = static_cast<std::int64_t>(axis)};
        }
    }
    // A Quantization has blocks along one axis, so the entries are repeated along the others.
    Sizes entryShape = shape;
    entryShape.back() = counts->back();
    return Quantization{.scales = stretched(scales, *counts, entryShape),
                        .zeroPoints = stretched(zeroPoints, *counts, entryShape),
                        .axis = std::ssize(shape) - 1,
                        .block = blockSizes.back()};
}

TensorPtr unswizzled(const TensorPtr& scales, const Sizes& shape) {
    const std::uint64_t count = elementCountOf(shape).value_or(0);
    if (shape.empty() || count == 0) {
        return nullptr;
    }
    // Tiles of 128 rows by 4 columns, in each of which the rows r, r + 32, r + 64 and r + 96 lie together.
    const auto columns = static_cast<std::uint64_t>(shape.back());
    const std::uint64_t tilesAcross = (columns + 3) / 4;
    const std::uint64_t tilesDown = (count / columns + 127) / 128;
    if (scales->elementCount() != tilesDown * tilesAcross * 512) {
        return nullptr;
    }
    return gathered(scales, shape, [columns, tilesAcross](std::uint64_t element) {
        const std::uint64_t row = element / columns;
        const std::uint64_t column = element % columns;
        const std::uint64_t tile = row / 128 * tilesAcross + column / 4;
        return tile * 512 + row % 32 * 16 + row % 128 / 32 * 4 + column % 4;
    });
}

}  // namespace netloupe::pytorch
