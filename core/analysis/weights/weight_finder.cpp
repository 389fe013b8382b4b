#include "core/analysis/weights/weight_finder.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "core/analysis/weights/derivation.h"
#include "core/analysis/weights/distinct_readings.h"

namespace netloupe {

namespace {

/// Far more nodes than any converter puts between a tensor and its use.
constexpr std::size_t mostWeightSteps = 16;

/// The input through which a weight may have come to the node.
std::optional<std::size_t> passingInputOf(const Graph& graph, const Node& node) {
    if (mayPassWeightOn(node)) {
        const std::vector<InputRole> roles = rolesOf(node);
        return std::ranges::find(roles, InputRole::Data) - roles.begin();
    }
    const OperatorKind kind = kindOf(node);
    const bool scales = kind == OperatorKind::Multiply || kind == OperatorKind::Divide;
    if ((!scales && kind != OperatorKind::Subtract && kind != OperatorKind::Add) || node.inputs.size() != 2) {
        return std::nullopt;
    }
    // Codes are cast, perhaps shifted, scaled, and perhaps given an offset.
    const std::array earlier = kind == OperatorKind::Add ? std::array{OperatorKind::Multiply, OperatorKind::Divide}
                                                         : std::array{OperatorKind::Cast, OperatorKind::Subtract};
    for (const std::size_t position : {0, 1}) {
        const NodeId source = node.inputs[position] != noValue ? graph[node.inputs[position]].producer : noNode;
        if (source != noNode && std::ranges::count(earlier, kindOf(graph[source])) > 0) {
            return position;
        }
    }
    return std::nullopt;
}

}  // namespace

bool mayPassWeightOn(const Node& node) {
    switch (kindOf(node)) {
        case OperatorKind::Identity:
        case OperatorKind::Reshape:
        case OperatorKind::Transpose:
        case OperatorKind::Cast:
        case OperatorKind::Quantize:
        case OperatorKind::Dequantize: return true;
        default: return false;
    }
}

WeightFinder::WeightFinder(const Model& model, std::stop_token stop, ShapesPtr shapes)
    : model_(model),
      stop_(std::move(stop)),
      shapes_(std::move(shapes)),
      forScales_{model,
                 [&model](const Place& value) { return model.definitionOf(model[value.graph][value.value]).tensor; },
                 [this](const Value& value) -> const ValueType& { return inferredTypeOf(value); }},
      forWeights_{model, [this](const Place& value) { return constantAt(value); }, forScales_.inferredTypeOf} {}

const ValueType& WeightFinder::inferredTypeOf(const Value& value) {
    if (!shapes_) {
        shapes_ = inferPlainShapes(model_, stop_);
    }
    return shapes_->typeOf(value);
}

TensorPtr WeightFinder::constantAt(const Place& value) {
    const std::optional<weights::Derivation> derivation = derive(value, forScales_);
    if (!derivation) {
        return nullptr;
    }
    const LogicalWeight constant = derivation->result();
    return constant.problem.empty() ? constant.values : nullptr;
}

weights::Derivation WeightFinder::startAt(const Place& stored) {
    const Graph& graph = model_[stored.graph];
    const Value& value = graph[stored.value];
    if (value.details->unpacked) {
        return {stored, value.details->unpacked, nullptr};
    }
    if (!value.details->quantization) {
        return {stored, value.tensor, nullptr};
    }
    // Where scales are inputs, a value's quantisation is only a note of what one of its uses does.
    const auto [entry, isNew] = carriesScales_.try_emplace(&value);
    if (isNew) {
        entry->second = std::ranges::none_of(value.consumers, [&](NodeId user) {
            return hasTrait(graph[user], Trait::Dequantizes) && inputWithRole(graph[user], InputRole::Scale) != noValue;
        });
    }
    return {stored, value.tensor, entry->second ? value.details->quantization : nullptr};
}

std::optional<weights::Derivation> WeightFinder::derive(Place value, const weights::Surroundings& surroundings) {
    std::vector<std::pair<Place, std::size_t>> steps;
    while (true) {
        value = model_[value.graph][value.value].details->outer.value_or(value);
        const Graph& graph = model_[value.graph];
        if (graph[value.value].tensor) {
            break;
        }
        const NodeId producer = graph[value.value].producer;
        const std::optional<std::size_t> position =
            producer != noNode ? passingInputOf(graph, graph[producer]) : std::nullopt;
        if (!position || graph[producer].input(*position) == noValue || steps.size() == mostWeightSteps) {
            return std::nullopt;
        }
        steps.emplace_back(Place::of(value.graph, producer), *position);
        value.value = graph[producer].input(*position);
    }

    weights::Derivation derivation = startAt(value);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (!derivation.passThrough({surroundings, step->first, step->second})) {
            return std::nullopt;
        }
    }
    return derivation;
}

std::optional<LogicalWeight> WeightFinder::weightAt(const Place& node, std::size_t position) {
    const ValueId input = model_[node.graph][node.node].input(position);
    std::optional<weights::Derivation> derivation =
        input != noValue ? derive(Place::of(node.graph, input), forWeights_) : std::nullopt;
    if (!derivation) {
        return std::nullopt;
    }
    const weights::Site site(forWeights_, node, position);
    if (!derivation->decodeFor(site) && derivation->holdsCodes()) {
        std::vector<Reading> later;
        followInto(*derivation, {forWeights_, node, position}, later);
        later = distinctReadings(std::move(later), stop_);
        if (later.size() == 1) {
            derivation->adopt(later[0].weight);
        } else if (!later.empty()) {
            derivation->giveUp(fmt::format("it is read with {} different scales", later.size()));
        }
    }
    return derivation->result(&site);
}

void WeightFinder::indexValues() {
    if (std::exchange(isIndexed_, true)) {
        return;
    }
    for (std::size_t graph = 0; graph < model_.graphs.size(); ++graph) {
        const std::vector<Value>& values = model_.graphs[graph].values;
        for (std::size_t index = 0; index < values.size(); ++index) {
            const Place place = Place::of(idAt<GraphId>(graph), idAt<ValueId>(index));
            if (values[index].details->outer) {
                captures_[&model_.definitionOf(values[index])].push_back(place);
            } else if (values[index].tensor) {
                holders_[values[index].tensor.get()].push_back(place);
            }
        }
    }
}

void WeightFinder::followInto(weights::Derivation derivation, const weights::Site& site, std::vector<Reading>& found) {
    throwIfCancelled(stop_);
    if (derivation.decodeFor(site)) {
        found.push_back({derivation.result(), {site.place()}});
        return;
    }
    const bool mayGoOn = derivation.holdsCodes() && derivation.stepCount() < mostWeightSteps;
    if (mayGoOn && (derivation.passSelection(site) || derivation.passThrough(site))) {
        for (const ValueId result : site.node().outputs) {
            if (result != noValue && site.graph()[result].producer == site.place().node) {
                followValue(derivation, Place::of(site.place().graph, result), found);
            }
        }
    }
}

void WeightFinder::followValue(const weights::Derivation& derivation, const Place& value, std::vector<Reading>& found) {
    indexValues();
    std::vector<Place> places{value};
    if (const auto captured = captures_.find(&model_[value.graph][value.value]); captured != captures_.end()) {
        std::ranges::copy(captured->second, std::back_inserter(places));
    }
    for (const Place& place : places) {
        const Graph& graph = model_[place.graph];
        for (const NodeId user : graph[place.value].consumers) {
            const IdList<ValueId>& inputs = graph[user].inputs;
            for (std::size_t position = 0; position < std::min(inputs.size(), weights::mostInputsWithRoles);
                 ++position) {
                if (inputs[position] == place.value) {
                    followInto(derivation, {forWeights_, Place::of(place.graph, user), position}, found);
                }
            }
        }
    }
}

void WeightFinder::collectReadings(const Place& stored, std::vector<Reading>& found) {
    const weights::Derivation start = startAt(stored);
    const TensorPtr& unpacked = model_[stored.graph][stored.value].details->unpacked;
    if (LogicalWeight own = start.result(); own.quantization || unpacked || !own.problem.empty()) {
        own.packing = unpacked ? unpacked->encoding : own.packing;
        found.push_back({std::move(own), {stored}});
    } else {
        followValue(start, stored, found);
    }
}

std::vector<Reading> WeightFinder::readingsOf(const Place& value) {
    const Place stored = model_[value.graph][value.value].details->outer.value_or(value);
    std::vector<Reading> found;
    if (model_[stored.graph][stored.value].tensor) {
        collectReadings(stored, found);
    }
    return distinctReadings(std::move(found), stop_);
}

std::vector<Reading> WeightFinder::readingsOf(const Tensor& stored) {
    indexValues();
    std::vector<Reading> found;
    if (const auto holders = holders_.find(&stored); holders != holders_.end()) {
        for (const Place& holder : holders->second) {
            collectReadings(holder, found);
        }
    }
    return distinctReadings(std::move(found), stop_);
}

}  // namespace netloupe
