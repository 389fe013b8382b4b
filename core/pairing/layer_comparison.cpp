#include "core/pairing/layer_comparison.h"

#include <algorithm>
#include <cmath>

namespace netloupe {

const WeightError* LayerComparison::Entry::worstWeight() const {
    const WeightError* worst = nullptr;
    for (const WeightError& weight : weights) {
        if (weight.problem.empty() &&
            (worst == nullptr || weight.total.signalToNoise() < worst->total.signalToNoise())) {
            worst = &weight;
        }
    }
    return worst;
}

std::vector<const LayerComparison::Entry*> LayerComparison::worstFirst() const {
    std::vector<const Entry*> differing;
    for (const Entry& entry : entries) {
        if (entry.worstWeight() != nullptr && entry.worstWeight()->total.signalToNoise() < HUGE_VAL) {
            differing.push_back(&entry);
        }
    }
    std::ranges::stable_sort(differing, {},
                             [](const Entry* entry) { return entry->worstWeight()->total.signalToNoise(); });
    return differing;
}

LayerComparison compareLayers(const std::array<FindingsPtr, 2>& models, const std::array<GraphId, 2>& graphs,
                              const Progress& progress) {
    LayerComparison comparison{{Side(models[0], graphs[0], progress), Side(models[1], graphs[1], progress)}};
    for (const LayerPair& pair : pairLayers(comparison.sides, progress)) {
        comparison.entries.push_back(
            {pair, pair.isMatched() ? weightErrorsOf(comparison.sides, pair, progress) : std::vector<WeightError>()});
    }
    return comparison;
}

}  // namespace netloupe
