#include "core/pairing/layer_pairs.h"

#include <algorithm>

#include "core/pairing/alignment.h"
#include "core/pairing/anchors.h"
#include "core/pairing/fusions.h"

namespace netloupe {

std::vector<LayerPair> pairLayers(const Sides& sides, const Progress& progress) {
    std::vector<LayerPair> pairs = pairing::findAnchors(sides, progress);
    pairing::alignBetweenAnchors(sides, pairs);
    pairing::pairFusedLayers(sides, pairs);

    // A layer that only the second model has comes after the pair that leads to it.
    const std::vector<std::size_t> latest = pairing::latestPairs(sides, 1, pairs);
    const std::array isPaired{pairing::pairedAmong(sides, 0, pairs), pairing::pairedAmong(sides, 1, pairs)};
    for (const std::size_t side : {0, 1}) {
        for (std::size_t layer = 0; layer < isPaired[side].size(); ++layer) {
            if (!isPaired[side][layer]) {
                pairs.emplace_back().layers[side] = idAt<LayerId>(layer);
            }
        }
    }
    std::ranges::stable_sort(pairs, {}, [&](const LayerPair& pair) {
        return pair.layers[0] != noLayer ? 2 * indexOf(pair.layers[0]) + 1 : 2 * latest[indexOf(pair.layers[1])];
    });
    return pairs;
}

}  // namespace netloupe
