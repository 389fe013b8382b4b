#include "formats/onnx/blocked_filters.h"

#include <array>
#include <unordered_map>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/views.h"

namespace netloupe::onnx {

namespace {

/// 0 unless it is a blocked convolution with a stored filter.
std::int64_t paddedChannelsOf(const Model& model, const Graph& graph, const Node& node) {
    if (node.op->domain != blockedDomain || node.op->type != "Conv" || node.input(1) == noValue) {
        return 0;
    }
    const TensorPtr& filter = model.definitionOf(graph[node.input(1)]).tensor;
    return filter && filter->shape.size() == 4 && filter->elementCount() > 0 ? filter->shape[0] : 0;
}

}  // namespace

std::int64_t channelBlockOf(const Model& model) {
    for (const Graph& graph : model.graphs) {
        std::unordered_map<ValueId, std::int64_t> paddedChannels;
        for (const Node& node : graph.nodes) {
            const std::int64_t padded = paddedChannelsOf(model, graph, node);
            if (padded % 16 == 8) {
                return 8;
            }
            if (padded > 0) {
                paddedChannels[node.firstOutput()] = padded;
            }
            if (node.op->domain == blockedDomain && node.op->type == "ReorderOutput") {
                const std::int64_t channels = integerAttribute(node.attributes, "channels", 0);
                if (channels > 0 && paddedChannels[node.input(0)] - channels >= 8) {
                    return 16;
                }
            }
        }
    }
    return 0;
}

DecodedInput unpackBlockedFilter(const TensorPtr& filter, std::int64_t block) {
    if (block == 0) {
        throw Error("its channels lie in blocks of 8 or 16, and the file does not tell which");
    }
    const std::vector<std::int64_t>& sizes = filter->shape;
    const std::int64_t inputBlock = sizes.size() == 4 && sizes[1] >= block ? block : 1;
    if (sizes.size() != 4 || filter->elementCount() == 0 || sizes[0] % block != 0 || sizes[1] % inputBlock != 0) {
        throw Error(fmt::format("its shape does not fit blocks of {} channels", block));
    }
    const TensorPtr blocks =
        reshaped(filter, {sizes[0] / block, sizes[1] / inputBlock, sizes[2], sizes[3], inputBlock, block});
    constexpr std::array<std::size_t, 6> order{0, 5, 1, 4, 2, 3};
    return {.values = reshaped(permuted(blocks, order), sizes),
            .packing = fmt::format("blocks of {} channels", block),
            .axes = {WeightAxis::Out, WeightAxis::In, WeightAxis::Kernel, WeightAxis::Kernel}};
}

}  // namespace netloupe::onnx
