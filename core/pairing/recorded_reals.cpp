#include "core/pairing/recorded_reals.h"

#include <algorithm>

#include "core/analysis/weights/scale_roles.h"
#include "core/tensor/dequantize.h"

namespace netloupe::pairing {
namespace {

class ScaleFinder {
public:
    ScaleFinder(const Recording& recording, const RecordedValue& value)
        : graphId_(value.place.graph),
          graph_((*recording.model)[graphId_]),
          codes_(*value.tensor),
          surroundings_{*recording.model,
                        [&recording](const Place& place) {
                            const Model& model = *recording.model;
                            const TensorPtr stored = model.definitionOf(model[place.graph][place.value]).tensor;
                            const RecordedValue* recorded = recording.find(place);
                            return stored || recorded == nullptr ? stored : recorded->tensor;
                        },
                        [](const Value& typed) -> const ValueType& { return *typed.type; }} {}

    /// Codes keep their scale through nodes that only move or pick them.
    std::optional<Quantization> find(ValueId value) const {
        constexpr int mostSteps = 16;
        for (int steps = 0; steps < mostSteps && value != noValue; ++steps) {
            if (std::optional<Quantization> found = at(value); found && (steps == 0 || found->entryCount() == 1)) {
                return found;
            }
            const NodeId producer = graph_[value].producer;
            const bool keepsScale = producer != noNode && (hasTrait(graph_[producer], Trait::ChangesOnlyLayout) ||
                                                           kindOf(graph_[producer]) == OperatorKind::MaxPool);
            value = keepsScale ? graph_[producer].input(0) : noValue;
        }
        return std::nullopt;
    }

private:
    std::optional<Quantization> at(ValueId id) const {
        const Value& value = graph_[id];
        if (value.details->quantization) {
            return *value.details->quantization;
        }
        // What its users take it for counts, should they disagree with its producer.
        for (const NodeId user : value.consumers) {
            const Node& node = graph_[user];
            const bool hasScale =
                hasTrait(node, Trait::Dequantizes) || inputWithRole(node, InputRole::Scale) != noValue;
            if (hasScale && inputWithRole(node, InputRole::Data) == id) {
                const std::size_t position = std::ranges::find(node.inputs, id) - node.inputs.begin();
                if (auto found = weights::quantizationByRoles(siteOf(user, position), codes_)) {
                    return found;
                }
            }
        }
        if (value.producer == noNode || graph_[value.producer].inputs.empty()) {
            return std::nullopt;
        }
        const Node& producer = graph_[value.producer];
        const weights::Site site = siteOf(value.producer, 0);
        if (kindOf(producer) == OperatorKind::DynamicQuantize && producer.outputs.size() == 3) {
            return Quantization{.scales = site.parameter(producer.outputs[1]),
                                .zeroPoints = site.parameter(producer.outputs[2])};
        }
        return weights::resultQuantizationByRoles(site, codes_);
    }

    weights::Site siteOf(NodeId node, std::size_t position) const {
        return {surroundings_, Place::of(graphId_, node), position};
    }

    GraphId graphId_;
    const Graph& graph_;
    const Tensor& codes_;
    weights::Surroundings surroundings_;
};

}  // namespace

TensorPtr recordedReals(const Recording& recording, const RecordedValue& value) {
    const ElementType type = value.tensor->dtype.element;
    const bool mayBeCodes =
        isInteger(type) ? bitsOf(type) <= 16 : kindOf(type) == ElementKind::Float && bitsOf(type) <= 8;
    const std::optional<Quantization> quantization =
        mayBeCodes ? ScaleFinder(recording, value).find(value.place.value) : std::nullopt;
    return quantization && quantization->scales ? dequantized(value.tensor, *quantization) : value.tensor;
}

}  // namespace netloupe::pairing
