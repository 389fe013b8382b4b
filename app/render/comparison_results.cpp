#include "app/render/comparison_results.h"

#include <algorithm>

#include "app/render/change_tints.h"
#include "app/render/error_tints.h"
#include "core/layers/detail.h"

namespace netloupe {
namespace {

/// Null if one has no operators.
std::shared_ptr<LayerComparison> pairedLayers(std::array<FindingsPtr, 2> models, const Progress& progress) {
    std::array<GraphId, 2> graphs{};
    for (const std::size_t side : {0, 1}) {
        graphs[side] = comparedGraph(*models[side]->model);
        if ((*models[side]->model)[graphs[side]].nodes.empty()) {
            return nullptr;
        }
        models[side] =
            models[side]->isComplete() ? models[side] : analyse(models[side]->model, {}, {}, {progress.stop, {}});
    }
    return std::make_shared<LayerComparison>(compareLayers(models, graphs, progress));
}

/// Then a list of changed nodes says little.
bool isConversion(const Comparison& comparison) {
    const auto isLone = [](const Change& change) { return !change.places[0] || !change.places[1]; };
    const auto isStoredOtherwise = [](const WeightChange& weight) { return weight.storage[0] != weight.storage[1]; };
    const std::size_t nodes =
        comparison.models[0]->graphs[0].nodes.size() + comparison.models[1]->graphs[0].nodes.size();
    const std::size_t lone = std::ranges::count_if(comparison.changes, isLone);
    return comparison.models[0]->format != comparison.models[1]->format || 4 * lone > nodes ||
           std::ranges::any_of(comparison.weights, isStoredOtherwise);
}

}  // namespace

Viewpoint ComparisonResults::bestViewpoint() const {
    if (!layers) {
        const auto hasMoved = [](const WeightDrift& weight) { return weight.drift.relative() > 0; };
        return std::ranges::any_of(nodes->drifts, hasMoved) ? Viewpoint::Drift : Viewpoint::Nodes;
    }
    if (layers->recordings[0]) {
        return Viewpoint::Activations;
    }
    return isConversion(*nodes) ? Viewpoint::Layers : Viewpoint::Nodes;
}

ComparisonResults compareInEveryWay(const std::array<FindingsPtr, 2>& models,
                                    const std::array<RecordingPtr, 2>& recordings, const ComparisonResults* earlier,
                                    const Progress& progress) {
    const bool isKnown = earlier != nullptr && earlier->nodes->models == std::array{models[0]->model, models[1]->model};
    ComparisonResults results;
    results.nodes = isKnown ? earlier->nodes
                            : std::make_shared<const Comparison>(
                                  compareModels(models[0]->model, models[1]->model, progress.part(0, 0.5)));
    const std::shared_ptr<LayerComparison> layers = isKnown && earlier->layers
                                                        ? std::make_shared<LayerComparison>(*earlier->layers)
                                                        : pairedLayers(models, progress.part(0.5, 0.8));
    const bool hasRecordings = layers && recordings[0] && recordings[1];
    if (hasRecordings) {
        compareActivations(*layers, recordings, progress.part(0.8, 1));
        results.activations = activationErrorListing(*layers);
    }
    results.layers = layers;
    results.drift = driftListing(*results.nodes);
    results.weights = layers ? weightErrorListing(*layers) : PairListing();
    for (const std::size_t side : {0, 1}) {
        results.tinters[indexOf(Viewpoint::Nodes)][side] = changeTints(*results.nodes, side);
        results.tinters[indexOf(Viewpoint::Drift)][side] = driftTints(*results.nodes, side);
        results.tinters[indexOf(Viewpoint::Layers)][side] = layers ? weightErrorTints(*layers, side) : Tinter();
        results.tinters[indexOf(Viewpoint::Activations)][side] =
            hasRecordings ? activationErrorTints(*layers, side) : Tinter();
    }
    return results;
}

}  // namespace netloupe
