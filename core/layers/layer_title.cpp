#include "core/layers/layer_title.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/layers/attention_heads.h"
#include "core/model/parameters.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

using Sizes = std::vector<std::int64_t>;

/// Empty if the node lacks it, or it is 1 throughout. Equal numbers are given once.
std::string stepText(const Node& node, std::string_view parameter, std::string_view prefix) {
    std::vector<double> steps = parameterOf(node, parameter).value_or(std::vector<double>());
    if (std::ranges::all_of(steps, [](double step) { return step <= 1; })) {
        return {};
    }
    // Some formats list a step of 1 for the batch and the channels too.
    if (steps.size() >= 4 && steps[0] == 1) {
        const bool isLast = layoutOf(node) == DataLayout::ChannelsLast;
        steps = {steps.begin() + (isLast ? 1 : 2), steps.end() - (isLast ? 1 : 0)};
    }
    steps.resize(std::ranges::count(steps, steps[0]) == std::ssize(steps) ? 1 : steps.size());
    return fmt::format("{}{}", prefix, fmt::join(steps, "×"));
}

template <class Numbers>
std::string windowText(const Numbers& sizes) {
    return fmt::format(" {}{}", sizes.size() == 1 ? "k=" : "", fmt::join(sizes, "×"));
}

/// As outputs, inputs and kernel. A weight that is not stored may still have a known shape.
Sizes sizesOfWeight(const LayerFacts& facts, NodeId node, std::span<const LayerWeight> weights) {
    for (const LayerWeight& weight : weights) {
        if (weight.user == node && weight.role == InputRole::Weight) {
            return weight.isInCommonOrder ? weight.shape : Sizes();
        }
    }
    const ValueId input = inputWithRole(facts.graph()[node], InputRole::Weight);
    const Shape shape = input != noValue ? facts.typeOf(input).shape.value_or(Shape()) : Shape();
    const std::vector<WeightAxis> axes = weightAxesOf(facts.graph()[node], shape.size());
    Sizes sizes;
    for (const WeightAxis wanted : {WeightAxis::Out, WeightAxis::In, WeightAxis::Kernel}) {
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            if (axes[axis] == wanted && shape[axis].isNumber()) {
                sizes.push_back(shape[axis].size);
            }
        }
    }
    return sizes.size() == shape.size() ? sizes : Sizes();
}

/// Not every format states the groups, but all agree with the channels of the data. Data with fewer axes than the
/// weight may have no batch, and so its channels elsewhere.
std::optional<std::int64_t> channelsOf(const LayerFacts& facts, const Node& node, ValueId value,
                                       std::size_t weightRank) {
    const DataLayout layout = layoutOf(node);
    if (value == noValue || !facts.typeOf(value).shape ||
        facts.typeOf(value).shape->size() < std::max<std::size_t>(weightRank, 3) ||
        (layout != DataLayout::ChannelsFirst && layout != DataLayout::ChannelsLast)) {
        return std::nullopt;
    }
    const Shape& shape = *facts.typeOf(value).shape;
    const Dimension& channels = layout == DataLayout::ChannelsFirst ? shape[1] : shape.back();
    return channels.size > 0 ? std::optional(channels.size) : std::nullopt;
}

struct Channels {
    std::int64_t inputs = 0;
    std::int64_t outputs = 0;
    std::int64_t groups = 1;
};

/// One of the first two sizes is that of a single group.
Channels channelsOfConvolution(const LayerFacts& facts, const LayerPart& part, const Sizes& sizes) {
    constexpr double mostGroups = 1 << 24;
    const Node& node = facts.graph()[part.node];
    const bool isTransposed = part.kind == OperatorKind::TransposedConvolution;
    const std::int64_t ofOneGroup = std::max<std::int64_t>(sizes[isTransposed ? 0 : 1], 1);
    const std::optional<std::int64_t> ofAll =
        channelsOf(facts, node, isTransposed ? node.firstOutput() : inputWithRole(node, InputRole::Data), sizes.size());
    const double stated = scalarParameterOf(node, "groups").value_or(1);
    std::int64_t groups =
        stated > 1 && stated < mostGroups && ofOneGroup < INT32_MAX ? static_cast<std::int64_t>(stated) : 1;
    groups = ofAll ? std::max<std::int64_t>(*ofAll / ofOneGroup, 1) : groups;
    return isTransposed ? Channels{sizes[1], ofOneGroup * groups, groups}
                        : Channels{ofOneGroup * groups, sizes[0], groups};
}

std::string convolutionSizes(const LayerFacts& facts, const LayerPart& part, const Sizes& sizes) {
    const Node& node = facts.graph()[part.node];
    std::string text = sizes.size() > 2 ? windowText(std::span(sizes).subspan(2)) : "";
    text += stepText(node, "strides", part.kind == OperatorKind::TransposedConvolution ? " ↑" : " /");
    text += stepText(node, "dilations", " dilated ");
    if (sizes.size() < 2) {
        return text;
    }
    const Channels channels = channelsOfConvolution(facts, part, sizes);
    if (channels.groups > 1 && channels.groups == channels.inputs && channels.inputs == channels.outputs) {
        return text + fmt::format(" depthwise, {}", channels.outputs);
    }
    text += fmt::format(", {}→{}", channels.inputs, channels.outputs);
    return channels.groups > 1 ? text + fmt::format(", {} groups", channels.groups) : text;
}

std::string poolSizes(const Node& node) {
    const std::optional<std::vector<double>> kernel = parameterOf(node, "kernel");
    return kernel && kernel->front() > 0 ? windowText(*kernel) + stepText(node, "strides", " /") : "";
}

std::string attentionSizes(const AttentionHeads& heads) {
    std::string text = heads.count ? ", " + counted(*heads.count, "head") : "";
    if (heads.count && heads.size) {
        text += fmt::format(" of {}", *heads.size);
    }
    if (heads.count && heads.keyCount && heads.keyCount != heads.count) {
        text += ", " + counted(*heads.keyCount, "KV head");
    }
    return heads.hasCache ? text + ", cached" : text;
}

std::string sizesText(const LayerFacts& facts, LayerId id, const LayerPart& part,
                      std::span<const LayerWeight> weights) {
    switch (part.family) {
        case PartFamily::Convolution: return convolutionSizes(facts, part, sizesOfWeight(facts, part.node, weights));
        case PartFamily::Attention: return attentionSizes(headsOf(facts, id, part.node));
        case PartFamily::Linear: {
            const Sizes sizes = sizesOfWeight(facts, part.node, weights);
            const bool isMatrix = sizes.size() == 2 ||
                                  (sizes.size() == 4 && kindOf(facts.graph()[part.node]) == OperatorKind::Convolution);
            return isMatrix ? fmt::format(" {}→{}", sizes[1], sizes[0]) : "";
        }
        case PartFamily::Embedding:
            return !weights.empty() && weights[0].shape.size() == 2
                       ? fmt::format(" {}×{}", weights[0].shape[0], weights[0].shape[1])
                       : "";
        default: break;
    }
    const bool isPool = part.kind == OperatorKind::MaxPool || part.kind == OperatorKind::AveragePool;
    return isPool ? poolSizes(facts.graph()[part.node]) : "";
}

}  // namespace

std::string layerTitle(const LayerFacts& facts, LayerId id, std::span<const LayerWeight> weights) {
    std::string title;
    for (const LayerPart& part : facts.layers()[id].parts) {
        title += title.empty() ? "" : " · ";
        title += shortened(part.name, 40);
        // These are our own words and numbers, so short ones need no look.
        constexpr std::size_t longestSizes = 60;
        const std::string sizes = sizesText(facts, id, part, weights);
        title += sizes.size() > longestSizes ? shortened(sizes, longestSizes) : sizes;
    }
    return title;
}

std::optional<std::int64_t> outputChannelsOf(const LayerFacts& facts, LayerId id,
                                             std::span<const LayerWeight> weights) {
    const LayerPart& part = facts.layers()[id].parts.front();
    const Sizes sizes = sizesOfWeight(facts, part.node, weights);
    if (sizes.size() < 2) {
        return std::nullopt;
    }
    return part.family == PartFamily::Convolution ? channelsOfConvolution(facts, part, sizes).outputs : sizes[0];
}

}  // namespace netloupe
