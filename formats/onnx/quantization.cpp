#include "formats/onnx/quantization.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/coded_input.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "formats/onnx/blocked_filters.h"
#include "formats/onnx/packed_weights.h"

namespace netloupe::onnx {

namespace {

/// Of QuantizeLinear and DequantizeLinear.
Quantization linearQuantizationOf(const Node& node, const TensorPtr& scales, const TensorPtr& zeroPoints) {
    return {.scales = scales,
            .zeroPoints = zeroPoints,
            .axis = scales->elementCount() == 1 ? std::nullopt
                                                : std::optional(integerAttribute(node.attributes, "axis", 1)),
            .block = integerAttribute(node.attributes, "block_size", 0)};
}

void noteQuantization(const Model& model, Graph& graph, const Node& node) {
    const auto stored = [&](std::size_t i) {
        return node.input(i) != noValue ? model.definitionOf(graph[node.inputs[i]]).tensor : nullptr;
    };
    if (node.op->type != "DequantizeLinear" || node.op->info == nullptr || !stored(1) || node.inputs[0] == noValue ||
        (node.input(2) != noValue && !stored(2))) {
        return;
    }
    graph[node.inputs[0]].details.edit().quantization =
        std::make_shared<const Quantization>(linearQuantizationOf(node, stored(1), stored(2)));
}

DecodedInput scaledByInputs(const CodedInput& input, std::size_t scale, std::size_t zeroPoint) {
    const TensorPtr scales = input.constantAt(scale);
    if (!scales) {
        throw Error("its operator has no scale for it");
    }
    return {
        std::make_shared<const Quantization>(linearQuantizationOf(input.node, scales, input.constantAt(zeroPoint)))};
}

/// Of QGemm, which multiplies the bias by alpha along with the products.
DecodedInput scaledBias(const CodedInput& input) {
    const auto* alpha = findAttributeAs<float>(input.node.attributes, "alpha");
    const TensorPtr dataScale = input.constantAt(1);
    Quantization quantization{.scales = input.constantAt(4)};
    if (!dataScale || dataScale->elementCount() != 1 || !quantization.scales) {
        throw Error("its operator has no scale for it");
    }
    const double gain = allNumbers(*dataScale)[0] * (alpha != nullptr ? *alpha : 1);
    quantization.gains = vectorOf(ElementType::Float32, std::vector{static_cast<float>(gain)});
    quantization.axis = -1;
    return {std::make_shared<const Quantization>(quantization)};
}

using Decoder = DecodedInput (*)(const CodedInput&);

/// Null where the roles in the table say it all.
Decoder decoderFor(const Node& node, std::size_t position) {
    const std::string& type = node.op->type;
    if (position == 0 && (type == "DequantizeLinear" || type == "QuantizeLinear")) {
        return [](const CodedInput& input) { return scaledByInputs(input, 1, 2); };
    }
    if (position >= 2 && position <= 6 && type == "QEmbedLayerNormalization") {
        return [](const CodedInput& input) { return scaledByInputs(input, input.position + 6, input.position + 11); };
    }
    if (position == 6 && type == "QGemm") {
        return scaledBias;
    }
    if (position == 0 && type == "GatherBlockQuantized") {
        return unpackBlockedTable;
    }
    if (position == 1 && type == "MatMulNBits") {
        return unpackBlockedMatrix;
    }
    return position == 1 && type == "MatMulBnb4" ? unpackCodebookMatrix : nullptr;
}

std::optional<DecodedInput> decodeOperand(const CodedInput& input, std::int64_t channelBlock) {
    const Node& node = input.node;
    if (node.op->domain == blockedDomain && node.op->type == "Conv" && input.position == 1) {
        return unpackBlockedFilter(input.tensor, channelBlock);
    }
    const Decoder decoder = node.op->info != nullptr ? decoderFor(node, input.position) : nullptr;
    if (decoder == nullptr) {
        return std::nullopt;
    }
    const auto isUpToCaller = [](const Attribute& given) { return given.value.as<AttributeReference>() != nullptr; };
    if (std::ranges::any_of(node.attributes, isUpToCaller)) {
        throw Error("how it is read is up to the caller of its function");
    }
    return decoder(input);
}

}  // namespace

void attachQuantization(Model& model, const NodeDescriber& nodes) {
    if (nodes.hasSeen([](const Operator& op) { return op.type == "DequantizeLinear"; })) {
        for (Graph& graph : model.graphs) {
            std::ranges::for_each(graph.nodes, [&](const Node& node) { noteQuantization(model, graph, node); });
        }
    }
    const bool isBlocked = nodes.hasSeen([](const Operator& op) { return op.domain == blockedDomain; });
    model.decodeInput = [block = isBlocked ? channelBlockOf(model) : 0](const CodedInput& input) {
        return decodeOperand(input, block);
    };
}

}  // namespace netloupe::onnx
