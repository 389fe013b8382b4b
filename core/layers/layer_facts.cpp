#include "core/layers/layer_facts.h"

#include <algorithm>

#include "core/analysis/weights/site.h"
#include "core/model/titles.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

std::string precisionOfWeight(const LogicalWeight& weight, const Tensor& stored) {
    if (const std::size_t bits = weight.packing.find("-bit codes"); bits != std::string::npos) {
        return "int" + weight.packing.substr(0, bits);
    }
    if (const std::size_t end = weight.packing.find(" codes"); end != std::string::npos) {
        return weight.packing.substr(0, end);
    }
    return stored.encoding.starts_with("int") ? stored.encoding.substr(0, stored.encoding.find(','))
                                              : std::string(stored.dtype.name());
}

void addOnce(std::vector<ValueId>& values, ValueId value) {
    // A layer with thousands of inputs joins them, and each comes once.
    constexpr std::size_t mostSearched = 64;
    if (values.size() > mostSearched || std::ranges::find(values, value) == values.end()) {
        values.push_back(value);
    }
}

}  // namespace

LayerFacts::LayerFacts(const Model& model, GraphId graph, const Layers& layers, const ShapesPtr& shapes)
    : model_(model),
      graphId_(graph),
      graph_(model[graph]),
      layers_(layers),
      shapes_(shapes),
      isOutput_(graph_.marksFor(graph_.outputs)),
      finder_(model, {}, shapes) {}

bool LayerFacts::isData(ValueId value) const {
    if (value == noValue || model_.definitionOf(graph_[value]).tensor) {
        return false;
    }
    const NodeId producer = graph_[value].producer;
    return producer == noNode || !layers_.isHelper(producer) || kindOf(graph_[producer]) == OperatorKind::Input;
}

std::vector<ValueId> LayerFacts::inputsOf(LayerId id) const {
    std::vector<ValueId> inputs;
    for (const NodeId node : layers_[id].nodes) {
        graph_[node].forEachInput([&](ValueId input) {
            const NodeId producer = graph_[input].producer;
            if (isData(input) &&
                (producer == noNode || layers_.isHelper(producer) || layers_.layerOf(producer) != id)) {
                addOnce(inputs, input);
            }
        });
    }
    return inputs;
}

std::vector<ValueId> LayerFacts::outputsOf(LayerId id) const {
    const auto isOfOtherLayer = [&](NodeId user) { return !layers_.isHelper(user) && layers_.layerOf(user) != id; };
    std::vector<ValueId> outputs;
    for (const NodeId node : layers_[id].nodes) {
        std::ranges::copy_if(graph_[node].outputs, std::back_inserter(outputs), [&](ValueId output) {
            return output != noValue &&
                   (isOutput_[indexOf(output)] || std::ranges::any_of(graph_[output].consumers, isOfOtherLayer));
        });
    }
    return outputs;
}

/// Where a layer is spelled out, its gain and its bias are operands of plain arithmetic.
std::optional<InputRole> LayerFacts::learnedRole(const Layer& layer, NodeId node, InputRole given) const {
    using enum InputRole;
    if (given == Weight || given == RecurrentWeight || given == Bias || given == Mean || given == Variance) {
        return given;
    }
    if (given != Data && given != Operand) {
        return std::nullopt;
    }
    const OperatorKind kind = kindOf(graph_[node]);
    if (node == layer.main() && (layer.family() == PartFamily::Embedding || layer.family() == PartFamily::Linear)) {
        return Weight;
    }
    const bool isNormalised = layer.partOf(PartFamily::Normalization) != nullptr;
    const bool isProduct = layer.family() == PartFamily::Convolution || layer.family() == PartFamily::Linear;
    if ((kind == OperatorKind::Add || kind == OperatorKind::Subtract) && (isNormalised || isProduct)) {
        return Bias;
    }
    return kind == OperatorKind::Multiply && isNormalised ? std::optional(Weight) : std::nullopt;
}

std::vector<LayerWeight> LayerFacts::findWeights(LayerId id, bool withValues) {
    const Layer& layer = layers_[id];
    std::vector<LayerWeight> weights;
    for (const NodeId user : layer.nodes) {
        const Node& node = graph_[user];
        const auto mayBeWeight = [&](ValueId input) { return input != noValue && !isData(input); };
        if (node.inputs.size() > weights::mostInputsWithRoles || std::ranges::none_of(node.inputs, mayBeWeight)) {
            continue;
        }
        const std::vector<InputRole> roles = rolesOf(node);
        for (std::size_t i = 0; i < roles.size(); ++i) {
            const std::optional<InputRole> role =
                mayBeWeight(node.inputs[i]) ? learnedRole(layer, user, roles[i]) : std::nullopt;
            const std::optional<LogicalWeight> weight =
                role ? finder_.weightAt(Place::of(graphId_, user), i) : std::nullopt;
            // A single number in plain arithmetic is a constant of a formula.
            if (!weight || (*role != roles[i] && weight->values->elementCount() <= 1)) {
                continue;
            }
            const Place& stored = weight->stored;
            weights.push_back({*role, user, stored.graph == graphId_ ? stored.value : node.inputs[i],
                               weight->shapeInCommonOrder(), !weight->axes.empty(),
                               precisionOfWeight(*weight, *model_[stored.graph][stored.value].tensor),
                               withValues ? weight->inCommonOrder() : nullptr, weight->problem});
        }
    }
    return weights;
}

std::string LayerFacts::precisionOf(LayerId id, std::span<const LayerWeight> weights) const {
    const Layer& layer = layers_[id];
    const Node& main = graph_[layer.main()];
    const auto data = std::ranges::find_if(main.inputs, [&](ValueId input) { return isData(input); });
    if (layer.family() == PartFamily::Embedding || data == main.inputs.end()) {
        const ValueId result = graph_[layer.nodes.back()].firstOutput();
        return result != noValue ? std::string(typeOf(result).dtype.name()) : "";
    }
    const auto weight = std::ranges::find(weights, InputRole::Weight, &LayerWeight::role);
    // Between a dequantisation and a quantisation, a runtime computes on the codes.
    const auto quantizes = [&](NodeId node) { return kindOf(graph_[node]) == OperatorKind::Quantize; };
    const bool multipliesWeights = weight != weights.end() && hasTrait(main, Trait::HasProducts);
    const bool runsOnCodes = multipliesWeights ? weight->precision.find("float") == std::string::npos
                                               : std::ranges::any_of(layer.nodes, quantizes);
    const NodeId source = graph_[*data].producer;
    if (source != noNode && hasTrait(graph_[source], Trait::Dequantizes) && runsOnCodes) {
        for (const ValueId typed : {inputWithRole(graph_[source], InputRole::ZeroPoint), graph_[source].input(0)}) {
            if (typed != noValue && !typeOf(typed).dtype.name().empty()) {
                return std::string(typeOf(typed).dtype.name());
            }
        }
        return {};
    }
    // One format keeps the dtype of real numbers for values that its runtime quantises.
    const bool isReal = !isInteger(typeOf(*data).dtype.element);
    if (isReal && graph_[*data].details->quantization && weight != weights.end() && weight->precision == "int8") {
        return "int8";
    }
    return std::string(typeOf(*data).dtype.name());
}

Category categoryOf(const Graph& graph, const Layer& layer) {
    if (layer.partOf(PartFamily::Attention) != nullptr) {
        return Category::Attention;
    }
    const bool endsInNorm = layer.family() == PartFamily::Other && layer.partOf(PartFamily::Normalization) != nullptr;
    switch (endsInNorm ? PartFamily::Normalization : layer.family()) {
        case PartFamily::Normalization: return Category::Normalization;
        case PartFamily::Activation: return Category::Activation;
        case PartFamily::Mask: return Category::Data;
        default:
            return layer.parts[0].kind == OperatorKind::RotaryEmbedding ? Category::Data
                                                                        : graph[layer.main()].op->category;
    }
}

std::string dottedName(std::string_view scope) {
    std::string name;
    std::string_view outer;
    for (const std::string_view module : split(scope, '/')) {
        const bool repeatsOuter =
            !outer.empty() && module.starts_with(outer) && module.substr(outer.size()).starts_with('.');
        name += repeatsOuter || name.empty() ? "" : ".";
        name += module.substr(repeatsOuter ? outer.size() : 0);
        outer = module;
    }
    return name;
}

std::string moduleNameOf(const Graph& graph, const Layer& layer) {
    const Node& main = graph[layer.main()];
    const auto isPattern = [](const LayerPart& part) {
        return part.family != PartFamily::Other && part.family != PartFamily::Mask &&
               part.family != PartFamily::Activation;
    };
    const bool isModule = std::ranges::any_of(layer.parts, isPattern) || main.op->category == Category::Layer;
    return isModule ? dottedName(*main.scope) : "";
}

std::string layerName(const Graph& graph, const Layer& layer) {
    const std::string module = moduleNameOf(graph, layer);
    return module.empty() ? nodeOrResultTitle(graph, layer.main()) : module;
}

std::string partsText(const Layer& layer) {
    std::string text;
    for (const LayerPart& part : layer.parts) {
        text += text.empty() ? "" : " · ";
        text += part.name;
    }
    return text;
}

}  // namespace netloupe
