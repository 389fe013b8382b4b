#include "core/analysis/weight_list.h"

#include <unordered_set>

#include "core/model/titles.h"

namespace netloupe {

std::string WeightEntry::flags() const {
    if (!statistics && tensor->state != DataState::Present) {
        return "no data";
    }
    if (!statistics) {
        return problem.empty() ? "" : "unreadable";
    }
    if (statistics->nans > 0) {
        return statistics->infinities > 0 ? "NaN, infinite" : "NaN";
    }
    if (statistics->infinities > 0) {
        return "infinite";
    }
    // A lone 0 is an index or an axis, and no dead weight.
    return statistics->finite > 1 && statistics->zeros == statistics->finite ? "all zero" : "";
}

std::vector<WeightEntry> listWeights(const Model& model) {
    std::vector<WeightEntry> weights;
    std::unordered_set<const Tensor*> seen;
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

void scanWeights(std::vector<WeightEntry>& weights, const Progress& progress) {
    forEachWeight(weights, progress, [](WeightEntry& weight, const Progress& part) {
        try {
            if (weight.tensor->dtype != ElementType::String) {
                weight.statistics = statisticsOf(*weight.realValues(), part);
            }
        } catch (const Error& error) {
            weight.problem = error.what();
        }
    });
}

}  // namespace netloupe
