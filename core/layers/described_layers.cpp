#include "core/layers/described_layers.h"

#include <algorithm>

namespace netloupe {

const LayerWeight* DescribedLayers::Entry::matrix() const {
    const auto found = std::ranges::find(weights, InputRole::Weight, &LayerWeight::role);
    if (found == weights.end() || found->shape.size() < 2 || found->values->elementCount() == 0) {
        return nullptr;
    }
    return hasProduct ? &*found : nullptr;
}

DescribedLayers::DescribedLayers(FindingsPtr analysed, GraphId id, const Progress& progress)
    : findings(std::move(analysed)), graphId(id), layers(findLayers(*findings->model, id, progress)) {
    LayerFacts facts(*findings->model, id, layers, findings->shapes);
    for (const Layer& layer : layers.all) {
        progress.throwIfCancelled();
        const auto own = idAt<LayerId>(entries.size());
        Entry& entry = entries.emplace_back(Entry{facts.weightsOf(own)});
        entry.precision = facts.precisionOf(own, entry.weights);
        entry.hasProduct =
            layer.family() == PartFamily::Embedding || hasTrait(graph()[layer.main()], Trait::HasProducts);
        for (const ValueId input : facts.inputsOf(own)) {
            if (const NodeId producer = graph()[input].producer; producer != noNode && !layers.isHelper(producer)) {
                entry.sources.push_back(layers.layerOf(producer));
            }
        }
    }
}

std::string DescribedLayers::precisionText(LayerId id) const {
    const Entry& entry = (*this)[id];
    const LayerWeight* matrix = entry.matrix();
    if (matrix == nullptr || entry.precision.ends_with(matrix->precision)) {
        return entry.precision;
    }
    return (entry.precision.empty() ? "" : entry.precision + ", ") + matrix->precision + " weights";
}

}  // namespace netloupe
