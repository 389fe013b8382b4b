#include "formats/onnx/quantization.h"

namespace netloupe::onnx {

void attachQuantization(Model& model) {
    for (Graph& graph : model.graphs) {
        for (const Node& node : graph.nodes) {
            const auto stored = [&](std::size_t i) {
                return node.input(i) != noValue ? model.definitionOf(graph[node.inputs[i]]).tensor : nullptr;
            };
            if (node.op->type != "DequantizeLinear" || node.op->info == nullptr || !stored(1) ||
                node.inputs[0] == noValue || (node.input(2) != noValue && !stored(2))) {
                continue;
            }
            graph[node.inputs[0]].details.edit().quantization = std::make_shared<const Quantization>(Quantization{
                .scales = stored(1),
                .zeroPoints = stored(2),
                .axis = stored(1)->elementCount() == 1 ? std::nullopt
                                                       : std::optional(integerAttribute(node.attributes, "axis", 1)),
                .block = integerAttribute(node.attributes, "block_size", 0)});
        }
    }
}

}  // namespace netloupe::onnx
