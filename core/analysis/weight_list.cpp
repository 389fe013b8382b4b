#include "core/analysis/weight_list.h"

#include <functional>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/weights/weight_finder.h"
#include "core/model/meaning.h"
#include "core/model/tensor_set.h"
#include "core/model/titles.h"

namespace netloupe {

namespace {

std::string flawsIn(const Statistics& statistics) {
    if (statistics.nans > 0) {
        return statistics.infinities > 0 ? "NaN, infinite" : "NaN";
    }
    if (statistics.infinities > 0) {
        return "infinite";
    }
    // A lone 0 is an index or an axis, and no dead weight.
    return statistics.finite > 1 && statistics.zeros == statistics.finite ? "all zero" : "";
}

void measureEntry(WeightEntry& weight, const Tensor& values, const Progress& progress) {
    try {
        if (values.dtype != ElementType::String) {
            weight.statistics = statisticsOf(values, progress);
        }
    } catch (const Error& error) {
        weight.problem = error.what();
    }
}

/// By stored tensor: its real numbers, with the outputs first where a product says which those are.
std::unordered_map<const Tensor*, TensorPtr> matricesOf(const Model& model, const Progress& progress) {
    std::unordered_map<const Tensor*, TensorPtr> matrices;
    WeightFinder finder(model, progress.stop);
    for (std::size_t graph = 0; graph < model.graphs.size(); ++graph) {
        for (std::size_t index = 0; index < model.graphs[graph].nodes.size(); ++index) {
            const Node& node = model.graphs[graph].nodes[index];
            const bool isLookup = kindOf(node) == OperatorKind::Gather;
            if (!isLookup && !hasTrait(node, Trait::HasProducts)) {
                continue;
            }
            const std::vector<InputRole> roles = rolesOf(node);
            const std::size_t position =
                std::ranges::find(roles, isLookup ? InputRole::Data : InputRole::Weight) - roles.begin();
            const Place place = Place::of(idAt<GraphId>(graph), idAt<NodeId>(index));
            const auto weight = node.input(position) != noValue ? finder.weightAt(place, position) : std::nullopt;
            if (weight && weight->problem.empty()) {
                matrices.emplace(model[weight->stored.graph][weight->stored.value].tensor.get(),
                                 weight->inCommonOrder());
            }
        }
    }
    return matrices;
}

}  // namespace

void tryQuantizing(const Model& model, std::vector<WeightEntry>& weights, QuantizationTrial trial,
                   const Progress& progress) {
    auto matrices = matricesOf(model, progress);
    forEachWeight(weights, progress, [&](WeightEntry& weight, const Progress& part) {
        const TensorPtr matrix = model[mainGraph].nodes.empty() ? weight.tensor : matrices[weight.tensor.get()];
        try {
            weight.trialSignalToNoise = matrix ? signalToNoiseAfter(trial, *matrix, part) : std::nullopt;
        } catch (const Error& error) {
            weight.problem = error.what();
        }
    });
}

std::string WeightEntry::flags() const {
    if (!statistics && tensor->state != DataState::Present) {
        return "no data";
    }
    if (!statistics) {
        return problem.empty() ? "" : "unreadable";
    }
    std::vector<std::string> words{flawsIn(*statistics), problem.empty() ? "" : "as stored"};
    if (readingCount > 1) {
        words.push_back(fmt::format("reading {} of {}", reading, readingCount));
    }
    std::erase(words, "");
    return fmt::format("{}", fmt::join(words, ", "));
}

std::vector<WeightEntry> listWeights(const Model& model) {
    std::vector<WeightEntry> weights;
    TensorSet seen;
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        for (std::size_t i = 0; i < graph.values.size(); ++i) {
            if (const Value& value = graph.values[i]; value.tensor && seen.insert(value.tensor.get()).second) {
                weights.push_back({{valueTitle(graph, idAt<ValueId>(i)), value.tensor, value.details->quantization},
                                   Place::of(idAt<GraphId>(index), idAt<ValueId>(i))});
            }
        }
    }
    return weights;
}

void forEachWeight(std::span<WeightEntry> weights, const Progress& progress,
                   const std::function<void(WeightEntry&, const Progress&)>& visit) {
    const auto sizeOf = [](const WeightEntry& weight) {
        return static_cast<double>(weight.tensor->elementCount()) + 1;
    };
    double total = 0;
    for (const WeightEntry& weight : weights) {
        total += sizeOf(weight);
    }
    double done = 0;
    for (WeightEntry& weight : weights) {
        progress.report(done / total);
        visit(weight, {progress.stop, [&](double share) { progress.report((done + share * sizeOf(weight)) / total); }});
        done += sizeOf(weight);
    }
}

void scanWeights(const Model& model, std::vector<WeightEntry>& weights, const Progress& progress) {
    std::erase_if(weights, std::mem_fn(&WeightEntry::isFurtherReading));
    WeightFinder finder(model, progress.stop);
    std::vector<WeightEntry> scanned;
    forEachWeight(weights, progress, [&](const WeightEntry& weight, const Progress& part) {
        const WeightEntry fresh{{weight.name, weight.tensor, weight.quantization}, weight.place};
        const std::vector<Reading> readings = finder.readingsOf(*weight.tensor);
        if (readings.empty()) {
            measureEntry(scanned.emplace_back(fresh), *weight.tensor, part);
        }
        for (std::size_t index = 0; index < readings.size(); ++index) {
            WeightEntry& entry = scanned.emplace_back(fresh);
            entry.reading = readings.size() > 1 ? index + 1 : 0;
            entry.readingCount = readings.size();
            entry.problem = readings[index].weight.problem;
            measureEntry(entry, *readings[index].weight.inStoredOrder, part);
        }
    });
    weights = std::move(scanned);
}

}  // namespace netloupe
