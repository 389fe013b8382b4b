#include "core/pairing/channel_terms.h"

#include <algorithm>
#include <cmath>

#include "core/model/errors.h"
#include "core/model/parameters.h"
#include "core/tensor/elements.h"

namespace netloupe::pairing {
namespace {

/// One for each channel.
std::vector<double> numbersByChannel(const LayerWeight* weight, std::size_t channels, double absent) {
    if (weight == nullptr) {
        std::vector<double> same(channels, absent);
        return same;
    }
    if (!weight->problem.empty()) {
        throw Error(weight->problem);
    }
    if (weight->values->elementCount() != channels && weight->values->elementCount() != 1) {
        throw Error("what follows its product does not have a number for each row of its weight");
    }
    std::vector<double> numbers = allNumbers(*weight->values);
    numbers.resize(channels, numbers[0]);
    return numbers;
}

/// `weights` are those of one node.
void applyStep(ChannelTerms& terms, const Node& node, std::span<const LayerWeight* const> weights) {
    const std::size_t channels = terms.gains.size();
    const auto withRole = [&](InputRole role) {
        const auto found = std::ranges::find(weights, role, &LayerWeight::role);
        return found != weights.end() ? *found : nullptr;
    };
    const std::vector<double> gains = numbersByChannel(withRole(InputRole::Weight), channels, 1);
    const std::vector<double> offsets = numbersByChannel(withRole(InputRole::Bias), channels, 0);
    const std::vector<double> means = numbersByChannel(withRole(InputRole::Mean), channels, 0);
    const std::vector<double> variances = numbersByChannel(withRole(InputRole::Variance), channels, 1);
    constexpr double usualEpsilon = 1e-5;
    const double epsilon =
        withRole(InputRole::Variance) != nullptr ? scalarParameterOf(node, "epsilon").value_or(usualEpsilon) : 0;
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const double gain = gains[channel] / std::sqrt(variances[channel] + epsilon);
        terms.gains[channel] *= gain;
        terms.offsets[channel] = (terms.offsets[channel] - means[channel]) * gain + offsets[channel];
    }
    terms.hasOffsets = terms.hasOffsets || withRole(InputRole::Bias) != nullptr || withRole(InputRole::Mean) != nullptr;
}

/// The first node that is no longer linear in each channel, as its place among the layer's nodes.
std::size_t endOfFoldable(const Layer& layer, const Graph& graph) {
    const auto isLinear = [&](NodeId node) {
        using enum OperatorKind;
        const OperatorKind kind = kindOf(graph[node]);
        const Traits traits = traitsOf(kind);
        const bool converts =
            traits.has(Trait::ChangesOnlyLayout) || kind == Cast || kind == Quantize || kind == Dequantize;
        return converts || kind == Add || kind == Multiply || kind == BatchNorm || kind == Scale || kind == Dropout;
    };
    const auto main = std::ranges::find(layer.nodes, layer.main());
    return std::find_if_not(main + 1, layer.nodes.end(), isLinear) - layer.nodes.begin();
}

}  // namespace

ChannelTerms channelTermsOf(const DescribedLayers& side, LayerId id) {
    constexpr std::int64_t mostChannels = 1 << 24;
    const Layer& layer = side.layers[id];
    const LayerWeight* matrix = side[id].matrix();
    if (matrix->shape[0] > mostChannels) {
        throw Error("its weight has too many rows");
    }
    ChannelTerms terms{std::vector<double>(matrix->shape[0], 1), std::vector<double>(matrix->shape[0], 0)};
    const bool foldsAtAll = layer.family() == PartFamily::Convolution || layer.family() == PartFamily::Linear;
    const std::size_t end = foldsAtAll ? endOfFoldable(layer, side.graph()) : 0;
    for (std::size_t position = 0; position < layer.nodes.size(); ++position) {
        std::vector<const LayerWeight*> weights;
        for (const LayerWeight& weight : side[id].weights) {
            if (weight.user == layer.nodes[position] && &weight != matrix) {
                (position < end ? weights : terms.others).push_back(&weight);
            }
        }
        if (!weights.empty()) {
            applyStep(terms, side.graph()[layer.nodes[position]], weights);
        }
    }
    return terms;
}

}  // namespace netloupe::pairing
