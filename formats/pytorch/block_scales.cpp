#include "formats/pytorch/block_scales.h"

#include <algorithm>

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

/// The elements of `stored`, which are taken to have the shape `from`, each repeated so that they fill `shape`.
TensorPtr stretched(const TensorPtr& stored, const Sizes& from, const Sizes& shape) {
    if (!stored || stored->elementCount() == 1) {
        return stored;
    }
    const auto tensor = std::make_shared<Tensor>(*stored);
    tensor->shape = shape;
    if (from == shape || stored->state != DataState::Present) {
        return tensor;
    }
    tensor->setData(computedData<std::byte>([stored, from, shape](const std::stop_token& stop) {
        const std::size_t width = widthOf(stored->dtype.element);
        std::vector<std::byte> elements(stored->elementCount() * width);
        stored->open(stop)->read(0, elements);
        return [from, shape, width, elements = std::move(elements)](std::uint64_t first, std::span<std::byte> out) {
            for (std::size_t i = 0; i < out.size() / width; ++i) {
                std::uint64_t rest = first + i;
                std::uint64_t source = 0;
                std::uint64_t stride = 1;
                for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
                    source += rest % shape[axis] / (shape[axis] / from[axis]) * stride;
                    stride *= from[axis];
                }
                std::copy_n(&elements[source * width], width, &out[i * width]);
            }
        };
    }));
    return tensor;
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

}  // namespace netloupe::pytorch
