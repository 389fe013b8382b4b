#include "formats/architecture/packed_weights.h"

#include <array>
#include <unordered_map>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"

namespace netloupe::architecture {
namespace {

/// Codes in words of 32 bits, and for each group of inputs a zero point and a scale for each output.
struct PackedLayer {
    TensorPtr codes;
    TensorPtr zeros;
    TensorPtr scales;
    /// The group of each input; null if they are in order.
    TensorPtr groups;
    std::uint64_t inputs = 0;
    std::uint64_t outputs = 0;
    unsigned bits = 4;
    /// AWQ packs along the outputs, and in an order of its own. GPTQ packs along the inputs.
    bool isAwq = false;
    /// GPTQ's first form stores one less.
    int zeroOffset = 0;
};

std::vector<std::uint32_t> wordsIn(const Tensor& tensor, const std::stop_token& stop) {
    std::vector<std::uint32_t> words(tensor.elementCount());
    tensor.open(stop)->read(0, std::as_writable_bytes(std::span(words)));
    return words;
}

/// Its outputs are the rows. Each of those lies across all of the stored tensor, which is therefore read whole.
class PackedRows {
public:
    PackedRows(const PackedLayer& layer, const std::stop_token& stop)
        : layer_(layer),
          codes_(wordsIn(*layer.codes, stop)),
          zeros_(wordsIn(*layer.zeros, stop)),
          scales_(allNumbers(*layer.scales, stop)),
          groups_(layer.groups ? wordsIn(*layer.groups, stop) : std::vector<std::uint32_t>()) {}

    void operator()(std::uint64_t first, std::span<float> out) const {
        const std::uint64_t groupCount = layer_.scales->shape[0];
        const std::uint64_t wordsOfRow = layer_.zeros->shape[1];
        for (float& element : out) {
            const std::uint64_t output = first / layer_.inputs;
            const std::uint64_t input = first++ % layer_.inputs;
            const std::uint64_t group =
                groups_.empty() ? input / ((layer_.inputs + groupCount - 1) / groupCount) : groups_[input];
            if (group >= groupCount) {
                throw Error("an input belongs to a group that has no scale");
            }
            const std::uint64_t place = placeOf(output);
            const int code = layer_.isAwq ? fieldIn(codes_, input * wordsOfRow, 1, place)
                                          : fieldIn(codes_, output, layer_.outputs, input);
            const int zero =
                (fieldIn(zeros_, group * wordsOfRow, 1, place) + layer_.zeroOffset) & ((1 << layer_.bits) - 1);
            element = static_cast<float>((code - zero) * scales_[group * layer_.outputs + output]);
        }
    }

private:
    std::uint64_t placeOf(std::uint64_t output) const {
        return layer_.isAwq ? output / 8 * 8 + output % 8 / 2 + output % 2 * 4 : output;
    }

    /// From the words that start at `start` and lie `stride` apart. A field of three bits may span two.
    int fieldIn(const std::vector<std::uint32_t>& words, std::uint64_t start, std::uint64_t stride,
                std::uint64_t position) const {
        const std::uint64_t bit = position * layer_.bits;
        const std::uint64_t at = start + bit / 32 * stride;
        const std::uint64_t pair =
            words[at] | (bit % 32 + layer_.bits > 32 ? std::uint64_t{words[at + stride]} << 32U : 0);
        return static_cast<int>(pair >> (bit % 32) & ((1U << layer_.bits) - 1));
    }

    PackedLayer layer_;
    std::vector<std::uint32_t> codes_;
    std::vector<std::uint32_t> zeros_;
    std::vector<double> scales_;
    std::vector<std::uint32_t> groups_;
};

bool isMatrix(const TensorPtr& tensor) {
    return tensor && tensor->shape.size() == 2 && tensor->elementCount() > 0;
}

/// The shapes tell the two methods apart, and give the bits. False if they fit neither.
bool findLayout(PackedLayer& layer) {
    if (!isMatrix(layer.codes) || !isMatrix(layer.zeros) || !isMatrix(layer.scales) ||
        layer.codes->dtype != ElementType::Int32 || layer.zeros->dtype != ElementType::Int32) {
        return false;
    }
    const std::int64_t outputs = layer.scales->shape[1];
    const std::int64_t bits = layer.zeros->shape[1] * 32 / outputs;
    if (bits < 2 || bits > 8 || bits * outputs != layer.zeros->shape[1] * 32 ||
        layer.zeros->shape[0] != layer.scales->shape[0]) {
        return false;
    }
    layer.bits = static_cast<unsigned>(bits);
    layer.outputs = outputs;
    layer.isAwq = layer.codes->shape[1] != outputs;
    layer.inputs = layer.isAwq ? layer.codes->shape[0] : layer.codes->shape[0] * 32 / bits;
    const bool groupsFit =
        !layer.groups || (layer.groups->dtype == ElementType::Int32 && layer.groups->elementCount() == layer.inputs);
    return groupsFit && (!layer.isAwq || (bits == 4 && layer.codes->shape[1] == layer.zeros->shape[1]));
}

TensorPtr madeOf(Tensor real, std::initializer_list<TensorPtr> parts) {
    for (const TensorPtr& part : parts) {
        real.storedBytes += part ? part->storedBytes : 0;
        if (part && part->state != DataState::Present) {
            real.setProblem(part->state, part->problem);
        }
    }
    return std::make_shared<const Tensor>(std::move(real));
}

/// One scale for the tensor, for each row, or for each block of rows and columns.
TensorPtr scaledFloats(const TensorPtr& codes, const TensorPtr& scales, const std::vector<std::int64_t>& statedBlock) {
    const std::uint64_t columns = codes->shape[1];
    const std::array<std::uint64_t, 2> counts{
        scales->shape.empty() ? 1 : static_cast<std::uint64_t>(scales->shape[0]),
        scales->shape.size() < 2 ? 1 : static_cast<std::uint64_t>(scales->shape[1])};
    std::array<std::uint64_t, 2> block{};
    for (const std::size_t axis : {0, 1}) {
        const std::uint64_t size = codes->shape[axis];
        const std::uint64_t stated = statedBlock.size() == 2 && statedBlock[axis] > 0 ? statedBlock[axis] : 128;
        // The last block may be smaller.
        block.at(axis) = (size + stated - 1) / stated == counts.at(axis) ? stated : size / counts.at(axis);
        if (block.at(axis) == 0 || (size + block.at(axis) - 1) / block.at(axis) != counts.at(axis)) {
            return nullptr;
        }
    }
    Tensor real{.dtype = ElementType::Float32, .shape = codes->shape, .encoding = "FP8"};
    real.setData(computedData<float>([=](const std::stop_token& stop) {
        return [=, reader = std::make_shared<NumberReader>(*codes, stop), factors = allNumbers(*scales, stop)](
                   std::uint64_t first, std::span<float> out) {
            const std::span<const double> stored = reader->read(first, out.size());
            for (std::size_t index = 0; index < out.size(); ++index) {
                const std::uint64_t position = first + index;
                out[index] = static_cast<float>(
                    stored[index] * factors[position / columns / block[0] * counts[1] + position % columns / block[1]]);
            }
        };
    }));
    return madeOf(std::move(real), {codes, scales});
}

class Explainer {
public:
    Explainer(Graph& weights, const Attributes& settings) : settings_(settings) {
        for (Value& value : weights.values) {
            byName_.emplace(value.name, &value);
        }
    }

    void explain(Value& value) {
        const std::string module = value.name.substr(0, value.name.rfind('.') + 1);
        if (value.name.ends_with(".qweight")) {
            explainWords(value, module);
        } else if (value.name.ends_with(".weight") && isMatrix(value.tensor) &&
                   kindOf(value.tensor->dtype.element) == ElementKind::Float &&
                   bitsOf(value.tensor->dtype.element) == 8) {
            const TensorPtr scales =
                find(module + "weight_scale_inv") ? find(module + "weight_scale_inv") : find(module + "weight_scale");
            const auto* block = findAttributeAs<std::vector<std::int64_t>>(settings_, "weight_block_size");
            const bool fits = scales && scales->shape.size() <= 2 && scales->elementCount() > 0;
            finish(value,
                   fits ? scaledFloats(value.tensor, scales, block != nullptr ? *block : std::vector<std::int64_t>())
                        : nullptr,
                   module, {"weight_scale_inv", "weight_scale", "input_scale"});
        }
    }

private:
    TensorPtr find(const std::string& name) const {
        return byName_.contains(name) ? byName_.at(name)->tensor : nullptr;
    }

    void explainWords(Value& value, const std::string& module) {
        PackedLayer layer{value.tensor, find(module + "qzeros"), find(module + "scales"), find(module + "g_idx")};
        if (!findLayout(layer)) {
            return;
        }
        const auto* form = findAttributeAs<std::string>(settings_, "checkpoint_format");
        layer.zeroOffset = layer.isAwq || (form != nullptr && *form == "gptq_v2") ? 0 : 1;
        Tensor real{.dtype = ElementType::Float32,
                    .shape = {static_cast<std::int64_t>(layer.outputs), static_cast<std::int64_t>(layer.inputs)},
                    .encoding = fmt::format("{} {}-bit", layer.isAwq ? "AWQ" : "GPTQ", layer.bits)};
        real.setData(computedData<float>([layer](const std::stop_token& stop) { return PackedRows(layer, stop); }));
        finish(value, madeOf(std::move(real), {layer.codes, layer.zeros, layer.scales, layer.groups}), module,
               {"qzeros", "scales", "g_idx"});
    }

    void finish(Value& value, const TensorPtr& real, const std::string& module,
                std::initializer_list<const char*> parts) {
        if (!real) {
            return;
        }
        value.details.edit().unpacked = real;
        for (const char* part : parts) {
            if (byName_.contains(module + part)) {
                byName_.at(module + part)->details.edit().isScale = true;
            }
        }
    }

    const Attributes& settings_;
    std::unordered_map<std::string, Value*> byName_;
};

}  // namespace

void explainPackedWeights(Graph& weights, const Attributes& settings) {
    Explainer explainer(weights, settings);
    for (Value& value : weights.values) {
        explainer.explain(value);
    }
}

}  // namespace netloupe::architecture
