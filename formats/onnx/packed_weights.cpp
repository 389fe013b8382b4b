#include "formats/onnx/packed_weights.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/bit_fields.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"

namespace netloupe::onnx {

namespace {

constexpr std::array<std::size_t, 2> swappedAxes{1, 0};

/// Throws Error unless it is from 1 to `most`.
std::int64_t sizeAttribute(const Node& node, std::string_view name, std::int64_t absent = 0,
                           std::int64_t most = INT32_MAX) {
    const std::int64_t size = integerAttribute(node.attributes, name, absent);
    if (size < 1 || size > most) {
        throw Error(fmt::format("it cannot be unpacked with {} = {}", name, size));
    }
    return size;
}

TensorPtr scalesAt(const CodedInput& input, std::size_t position) {
    TensorPtr scales = input.constantAt(position);
    if (!scales) {
        throw Error("its operator has no scales");
    }
    return scales;
}

TensorPtr shapedAs(const TensorPtr& part, std::vector<std::int64_t> shape, std::string_view name) {
    if (elementCountOf(shape) != part->elementCount()) {
        throw Error(fmt::format("its {} {} do not fit its shape", part->elementCount(), name));
    }
    return reshaped(part, std::move(shape));
}

/// Packed as the codes are, real, or else the middle of the codes' range.
TensorPtr blockZeroPoints(const TensorPtr& stored, unsigned bits, const std::vector<std::int64_t>& shape) {
    if (!stored) {
        return vectorOf(ElementType::Int32, std::vector<std::int32_t>{1 << (bits - 1)});
    }
    return stored->dtype == ElementType::UInt8 ? unpackedFields(stored, {bits, shape})
                                               : shapedAs(stored, shape, "zero points");
}

/// Each column of the codes names its block, in place of lying in it.
TensorPtr dequantizedByGroups(const TensorPtr& codes, const Quantization& blocks, const TensorPtr& groups) {
    const auto real = std::make_shared<Tensor>(*dequantized(codes, blocks));
    if (real->state != DataState::Present) {
        return real;
    }
    real->setData(computedData<float>([=](const std::stop_token& stop) {
        const auto groupCount = static_cast<std::uint64_t>(blocks.scales->shape[1]);
        std::vector<double> groupOf = allNumbers(*groups, stop);
        if (!std::ranges::all_of(groupOf,
                                 [&](double group) { return group >= 0 && group < static_cast<double>(groupCount); })) {
            throw Error("one of its groups has no scale");
        }
        return [reader = NumberReader(*codes, stop), scales = allNumbers(*blocks.scales, stop),
                zeroPoints = allNumbers(*blocks.zeroPoints, stop), groupOf = std::move(groupOf), groupCount,
                columns = static_cast<std::uint64_t>(codes->shape[1])](std::uint64_t first,
                                                                       std::span<float> out) mutable {
            const std::span<const double> numbers = reader.read(first, out.size());
            for (std::size_t i = 0; i < out.size(); ++i) {
                const std::uint64_t entry =
                    (first + i) / columns * groupCount + static_cast<std::uint64_t>(groupOf[(first + i) % columns]);
                out[i] =
                    static_cast<float>((numbers[i] - zeroPoints[zeroPoints.size() == 1 ? 0 : entry]) * scales[entry]);
            }
        };
    }));
    return real;
}

using Levels = std::array<float, 16>;

/// What ONNX Runtime 1.32 gives for each code at a scale of 1.
constexpr Levels fp4Levels{0, 1.0F / 192,  2.0F / 3,  1,  1.0F / 3,  0.5F,  1.0F / 6,  0.25F,
                           0, -1.0F / 192, -2.0F / 3, -1, -1.0F / 3, -0.5F, -1.0F / 6, -0.25F};
constexpr Levels nf4Levels{
    -1,         -0.6961928F, -0.52507305F, -0.3949175F, -0.28444138F, -0.18477343F, -0.091050036F, 0,
    0.0795803F, 0.1609302F,  0.2461123F,   0.33791524F, 0.44070983F,  0.562617F,    0.72295684F,   1};

TensorPtr levelsOf(const TensorPtr& codes, const Levels& levels) {
    // A codebook starts at the code -128.
    std::vector<float> codebook(128);
    codebook.insert(codebook.end(), levels.begin(), levels.end());
    return dequantized(codes, {.codebook = vectorOf(ElementType::Float32, codebook)});
}

}  // namespace

DecodedInput unpackBlockedMatrix(const CodedInput& input) {
    const Node& node = input.node;
    if (integerAttribute(node.attributes, "weight_prepacked", 0) != 0) {
        throw Error("it is packed for one kind of GPU");
    }
    const std::int64_t inputs = sizeAttribute(node, "K");
    const std::int64_t outputs = sizeAttribute(node, "N");
    const std::int64_t block = sizeAttribute(node, "block_size");
    const auto bits = static_cast<unsigned>(sizeAttribute(node, "bits", 4, 8));
    const std::vector<std::int64_t> grid{outputs, (inputs - 1) / block + 1};

    const TensorPtr codes = unpackedFields(input.tensor, {bits, {outputs, inputs}});
    Quantization blocks{.scales = shapedAs(scalesAt(input, 2), grid, "scales"),
                        .zeroPoints = blockZeroPoints(input.constantAt(3), bits, grid),
                        .axis = 1,
                        .block = block};
    const TensorPtr groups = input.constantAt(4);
    if (groups && std::cmp_less(groups->elementCount(), inputs)) {
        throw Error("it has fewer groups than inputs");
    }
    const TensorPtr real = groups ? dequantizedByGroups(codes, blocks, groups) : dequantized(codes, blocks);

    blocks.axis = 0;
    blocks.scales = permuted(blocks.scales, swappedAxes);
    if (blocks.zeroPoints->shape == grid) {
        blocks.zeroPoints = permuted(blocks.zeroPoints, swappedAxes);
    }
    return {std::make_shared<const Quantization>(blocks),
            permuted(real, swappedAxes),
            fmt::format("{}-bit codes{}", bits, groups ? " in listed groups" : ""),
            {WeightAxis::In, WeightAxis::Out}};
}

DecodedInput unpackCodebookMatrix(const CodedInput& input) {
    const Node& node = input.node;
    const std::int64_t rows = sizeAttribute(node, "N");
    const std::int64_t columns = sizeAttribute(node, "K");
    const std::int64_t type = integerAttribute(node.attributes, "quant_type", -1);
    if (type != 0 && type != 1) {
        throw Error(fmt::format("it cannot be unpacked with quant_type = {}", type));
    }

    const TensorPtr codes = unpackedFields(input.tensor, {.bits = 4, .shape = {rows * columns}, .startsHigh = true});
    Quantization blocks{.scales = scalesAt(input, 2), .axis = 0, .block = sizeAttribute(node, "block_size")};
    const TensorPtr real =
        reshaped(dequantized(levelsOf(codes, type == 0 ? fp4Levels : nf4Levels), blocks), {rows, columns});
    const bool isTransposed = integerAttribute(node.attributes, "transB", 1) != 0;

    // The blocks run through the stored order, and along no axis of the matrix.
    blocks.axis.reset();
    return {std::make_shared<const Quantization>(blocks),
            isTransposed ? permuted(real, swappedAxes) : real,
            fmt::format("{} codes in blocks of {}", type == 0 ? "fp4" : "nf4", blocks.block),
            {WeightAxis::In, WeightAxis::Out}};
}

DecodedInput unpackBlockedTable(const CodedInput& input) {
    const Node& node = input.node;
    const std::int64_t block = integerAttribute(node.attributes, "block_size", 128);
    Quantization blocks{.scales = scalesAt(input, 2),
                        .zeroPoints = input.constantAt(3),
                        .axis = integerAttribute(node.attributes, "quantize_axis", 1),
                        .block = block};
    std::vector<std::int64_t> shape = input.tensor->shape;
    const std::int64_t rank = std::ssize(shape);
    if (block == 0 && *blocks.axis >= -rank && *blocks.axis < rank) {
        blocks.block = shape[(*blocks.axis + rank) % rank];
    }
    if (input.tensor->dtype != ElementType::UInt8 || shape.empty()) {
        return {std::make_shared<const Quantization>(blocks)};
    }

    const auto bits = static_cast<unsigned>(sizeAttribute(node, "bits", 4, 8));
    blocks.zeroPoints = blockZeroPoints(blocks.zeroPoints, bits, blocks.scales->shape);
    if (bits == 8 || input.tensor->elementCount() == 0) {
        return {std::make_shared<const Quantization>(blocks)};
    }
    shape.back() = shape.back() * 8 / bits;
    return {std::make_shared<const Quantization>(blocks),
            dequantized(unpackedFields(input.tensor, {bits, shape}), blocks), fmt::format("{}-bit codes", bits)};
}

}  // namespace netloupe::onnx
