#include "core/pairing/layer_comparison.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/model/parallel.h"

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

std::vector<const LayerComparison::Entry*> LayerComparison::steepestFirst() const {
    std::vector<const Entry*> falling;
    for (const Entry& entry : entries) {
        if (entry.hasActivation() && entry.activation->fall > 0) {
            falling.push_back(&entry);
        }
    }
    std::ranges::stable_sort(falling, std::greater(), [](const Entry* entry) { return entry->activation->fall; });
    return falling;
}

std::optional<Place> LayerComparison::placeOf(const Entry& entry, std::size_t side) const {
    if (entry.layers[side] == noLayer) {
        return std::nullopt;
    }
    return inlined[side].originOf(sides[side].layers[entry.layers[side]].main());
}

const LayerComparison::Entry* LayerComparison::entryAt(const Place& place, std::size_t side) const {
    NodeId node = place.node;
    if (place.value != noValue) {
        const Value& value = (*inlined[side].stored)[place.graph][place.value];
        node = value.producer != noNode || value.consumers.empty() ? value.producer : value.consumers[0];
    }
    node = node != noNode ? inlined[side].copyOf(Place::of(place.graph, node)) : noNode;
    const LayerId layer = node != noNode ? sides[side].layers.layerOf(node) : noLayer;
    return layer != noLayer ? &entries[entryOfLayer[side][indexOf(layer)]] : nullptr;
}

std::optional<Place> LayerComparison::partnerOf(const Place& place, std::size_t side) const {
    constexpr int mostSteps = 64;
    const Entry* entry = entryAt(place, side);
    for (int steps = 0; entry != nullptr && !entry->isMatched() && steps < mostSteps; ++steps) {
        const std::vector<LayerId>& sources = sides[side][entry->layers[side]].sources;
        entry = sources.empty() ? nullptr : &entries[entryOfLayer[side][indexOf(sources[0])]];
    }
    return entry != nullptr ? placeOf(*entry, 1 - side) : std::nullopt;
}

std::string LayerComparison::nameOf(const Entry& entry) const {
    const std::size_t side = entry.layers[0] != noLayer ? 0 : 1;
    return sides[side].nameOf(entry.layers[side]) + (entry.isDoubtful ? " (doubtful match)" : "");
}

namespace {

void measureWeights(LayerComparison& comparison, const Progress& progress) {
    // Each can hold two bands of a transposed weight.
    constexpr std::size_t mostThreads = 8;
    std::vector<LayerComparison::Entry>& entries = comparison.entries;
    std::atomic<std::size_t> next = 0;
    runOnThreads(std::min(threadCount(), mostThreads), [&](std::size_t thread) {
        const Progress own = thread == 0 ? progress : Progress{progress.stop, {}};
        for (std::size_t index = next++; index < entries.size(); index = next++) {
            own.report(static_cast<double>(index) / static_cast<double>(entries.size()));
            if (entries[index].isMatched()) {
                entries[index].weights = weightErrorsOf(comparison.sides, entries[index], {progress.stop, {}});
            }
        }
    });
}

}  // namespace

LayerComparison compareLayers(const std::array<FindingsPtr, 2>& models, const std::array<GraphId, 2>& graphs,
                              const Progress& progress) {
    const std::array inlined{flattenGraph(models[0], graphs[0], progress),
                             flattenGraph(models[1], graphs[1], progress)};
    auto second = startBeside([&] { return DescribedLayers(inlined[1].findings, graphs[1], {progress.stop, {}}); });
    LayerComparison comparison{{DescribedLayers(inlined[0].findings, graphs[0], progress), second.get()}, inlined};
    for (const LayerPair& pair : pairLayers(comparison.sides, {progress.stop, {}})) {
        comparison.entries.push_back({pair});
    }
    measureWeights(comparison, progress);
    for (const std::size_t side : {0, 1}) {
        comparison.entryOfLayer[side].resize(comparison.sides[side].entries.size());
        for (std::size_t entry = comparison.entries.size(); entry-- > 0;) {
            if (const LayerId layer = comparison.entries[entry].layers[side]; layer != noLayer) {
                comparison.entryOfLayer[side][indexOf(layer)] = entry;
            }
        }
    }
    return comparison;
}

}  // namespace netloupe
