#include "formats/coreml/compressed_weights.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/elements.h"
#include "core/tensor/sparse_data.h"
#include "formats/arrays/palettes.h"
#include "formats/coreml/tensor_parts.h"

namespace netloupe::coreml {
namespace {

TensorPtr shared(Tensor tensor) {
    return std::make_shared<const Tensor>(std::move(tensor));
}

const TensorPtr& partNamed(const WeightParts& parts, const std::string& name) {
    const auto found = parts.find(name);
    if (found == parts.end() || !found->second) {
        throw Error("its " + name + " is not stored");
    }
    if (found->second->state != DataState::Present) {
        throw Error(found->second->problem);
    }
    return found->second;
}

std::vector<std::int64_t> integersIn(const WeightParts& parts, const std::string& name) {
    const TensorPtr& list = partNamed(parts, name);
    if (list->elementCount() > mostAxes || !isInteger(list->dtype.element) || bitsOf(list->dtype.element) > 32) {
        throw Error("its " + name + " is no short list of integers");
    }
    const std::vector<double> numbers = allNumbers(*list);
    return {numbers.begin(), numbers.end()};
}

std::int64_t axisIn(const WeightParts& parts, const std::string& name) {
    const std::vector<std::int64_t> given =
        parts.contains(name) ? integersIn(parts, name) : std::vector<std::int64_t>();
    return given.empty() ? 0 : given[0];
}

/// Before iOS 18, narrow codes come as a list of bytes, and their shape beside them.
TensorPtr codesIn(const WeightParts& parts, const std::string& name, unsigned bits) {
    const TensorPtr& stored = partNamed(parts, name);
    if (!parts.contains("shape")) {
        return stored;
    }
    Tensor codes{.shape = integersIn(parts, "shape"), .location = stored->location};
    attachCodes(codes, bytesWithin(stored), bits, BitOrder::LowFirst);
    if (codes.state != DataState::Present) {
        throw Error(codes.problem);
    }
    return shared(std::move(codes));
}

TensorPtr spreadOver(const TensorPtr& mask, const TensorPtr& values) {
    if (bitsOf(values->dtype.element) == 0) {
        throw Error("its elements are no numbers");
    }
    // After an earlier step, the values have their places already.
    const bool isSpread = values->encoding.starts_with("sparse");
    const auto positions = [mask, values, isSpread](const std::stop_token& stop) {
        std::vector<std::uint64_t> kept;
        NumberReader bits(*mask, stop);
        forEachChunk(mask->elementCount(), {stop}, [&](std::uint64_t first, std::size_t count) {
            for (const double bit : bits.read(first, count)) {
                if (bit != 0) {
                    kept.push_back(first);
                }
                ++first;
            }
        });
        if (!isSpread && kept.size() != values->elementCount()) {
            throw Error("its mask does not fit its values");
        }
        return kept;
    };
    Tensor dense{.dtype = values->dtype,
                 .shape = mask->shape,
                 .storedBytes = values->storedBytes + (isSpread ? 0 : mask->storedBytes),
                 .encoding = isSpread ? values->encoding : "sparse",
                 .location = mask->location};
    if (isSpread && values->shape != mask->shape) {
        throw Error("its mask does not fit its values");
    }
    dense.setData(isSpread ? maskedData(values, mask)
                           : sparseData(values->dtype.element, mask->elementCount(), values->data, positions));
    return shared(std::move(dense));
}

/// Each axis of the scales has one entry, one for each position, or one for each block.
Quantization blockQuantization(const Tensor& codes, const WeightParts& parts) {
    Quantization quantization{.scales = partNamed(parts, "scale")};
    quantization.zeroPoints = parts.contains("offset") ? partNamed(parts, "offset") : nullptr;
    const std::vector<std::int64_t>& entries = quantization.scales->shape;
    if (entries.size() != codes.shape.size()) {
        throw Error("its scales do not fit its codes");
    }
    for (std::size_t axis = 0; axis < entries.size(); ++axis) {
        if (entries[axis] > 1 && entries[axis] != codes.shape[axis]) {
            if (quantization.block != 0) {
                throw Error("it has blocks along several axes, which are not decoded");
            }
            quantization.axis = axis;
            quantization.block = codes.shape[axis] / entries[axis];
        }
    }
    return quantization;
}

Value quantizedWeight(const TensorPtr& codes, Quantization quantization) {
    Value value = Value::holding(codes);
    value.details.edit().quantization = std::make_shared<const Quantization>(std::move(quantization));
    return value;
}

Value sparseStep(const std::string& type, const WeightParts& parts) {
    const bool hasPalette = type == "constexpr_lut_to_sparse";
    const TensorPtr codes = spreadOver(partNamed(parts, hasPalette ? "indices_mask" : "data_mask"),
                                       partNamed(parts, hasPalette ? "indices_nonzero_data" : "nonzero_data"));
    Tensor values = hasPalette ? lookedUp(codes, partNamed(parts, "lut"), axisIn(parts, "vector_axis"))
                               : *dequantized(codes, blockQuantization(*codes, parts));
    values.encoding = "sparse, " + (hasPalette ? values.encoding : std::string(codes->dtype.name()) + " codes");
    values.storedBytes = std::max(values.storedBytes, codes->storedBytes);
    return Value::holding(shared(std::move(values)));
}

}  // namespace

Value expandedWeight(const std::string& type, const WeightParts& parts) {
    if (type == "constexpr_cast") {
        return Value::holding(partNamed(parts, "source_val"));
    }
    if (type == "constexpr_affine_dequantize") {
        return quantizedWeight(partNamed(parts, "quantized_data"), {.scales = partNamed(parts, "scale"),
                                                                    .zeroPoints = partNamed(parts, "zero_point"),
                                                                    .axis = axisIn(parts, "axis")});
    }
    if (type == "constexpr_blockwise_shift_scale") {
        const TensorPtr& codes = partNamed(parts, "data");
        return quantizedWeight(codes, blockQuantization(*codes, parts));
    }
    if (type == "constexpr_lut_to_dense") {
        const TensorPtr& table = partNamed(parts, "lut");
        return Value::holding(shared(lookedUp(codesIn(parts, "indices", bitsToIndex(table->elementCount())), table,
                                              axisIn(parts, "vector_axis"))));
    }
    if (type == "constexpr_sparse_to_dense") {
        return Value::holding(spreadOver(codesIn(parts, "mask", 1), partNamed(parts, "nonzero_data")));
    }
    if (type == "constexpr_lut_to_sparse" || type == "constexpr_sparse_blockwise_shift_scale") {
        return sparseStep(type, parts);
    }
    throw Error("this kind of compression is not decoded");
}

}  // namespace netloupe::coreml
