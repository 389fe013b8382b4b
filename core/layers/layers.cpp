#include "core/layers/layers.h"

#include <algorithm>

#include "core/layers/assembly.h"
#include "core/layers/patterns.h"

namespace netloupe {

const LayerPart* Layer::partOf(PartFamily wanted) const {
    const auto found = std::ranges::find(parts, wanted, &LayerPart::family);
    return found != parts.end() ? &*found : nullptr;
}

std::vector<bool> Layers::wholeLayersOf(const std::vector<bool>& marked) const {
    std::vector<bool> isTouched(all.size());
    for (std::size_t node = 0; node < marked.size(); ++node) {
        if (marked[node] && !helpers[node]) {
            isTouched[indexOf(layerOfNode[node])] = true;
        }
    }
    std::vector<bool> whole(marked.size());
    std::transform(layerOfNode.begin(), layerOfNode.end(), whole.begin(),
                   [&](LayerId layer) -> bool { return isTouched[indexOf(layer)]; });
    return whole;
}

Layers findLayers(const Model& model, GraphId graph, const Progress& progress) {
    using namespace layers;
    const Wiring wiring(model, graph, progress);
    Constants constants(wiring, progress);
    Drafts drafts(wiring);
    // Larger patterns come before those that they contain.
    for (const Pattern pattern : {matchFormula, matchGroupNorm, matchRotation, matchAttention}) {
        for (const NodeId node : wiring.steps()) {
            progress.throwIfCancelled();
            if (drafts.isFree(node)) {
                pattern({wiring, constants, drafts}, node);
            }
        }
    }
    const Matcher matcher{wiring, constants, drafts};
    for (const auto step :
         {nameOperators, extendChains, widenAttention, gatherMasks, widenAttention, gatherSlices, absorbGlue}) {
        progress.throwIfCancelled();
        step(matcher);
    }
    Layers layers = finishLayers(wiring, drafts);
    layers.plainShapes = constants.inferredShapes();
    return layers;
}

}  // namespace netloupe
