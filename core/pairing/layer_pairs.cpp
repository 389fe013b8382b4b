#include "core/pairing/layer_pairs.h"

#include <algorithm>
#include <map>

#include "core/pairing/anchors.h"
#include "core/pairing/fusions.h"
#include "core/pairing/row_sample.h"

namespace netloupe {
namespace {

/// By layer: the last pair that leads to it, or that it is in, as that pair's place in the first model plus 1.
std::vector<std::size_t> latestPairs(const DescribedLayers& side, std::size_t which, std::span<const LayerPair> pairs) {
    std::vector<std::size_t> latest(side.entries.size());
    for (const LayerPair& pair : pairs) {
        std::size_t& own = latest[indexOf(pair.layers[which])];
        own = std::max(own, indexOf(pair.layers[0]) + 1);
    }
    for (std::size_t layer = 0; layer < latest.size(); ++layer) {
        const bool isPaired = latest[layer] > 0;
        for (const LayerId source : side.entries[layer].sources) {
            latest[layer] = isPaired ? latest[layer] : std::max(latest[layer], latest[indexOf(source)]);
        }
    }
    return latest;
}

std::vector<bool> pairedAmong(const DescribedLayers& side, std::size_t which, std::span<const LayerPair> pairs) {
    std::vector<bool> isPaired(side.entries.size());
    std::ranges::for_each(pairs, [&](const LayerPair& pair) { isPaired[indexOf(pair.layers[which])] = true; });
    return isPaired;
}

/// What a layer must share with its partner: the shape of its weight, or else the part that gives its result.
std::string likenessOf(const DescribedLayers& side, LayerId id) {
    if (const LayerWeight* matrix = side[id].matrix()) {
        return std::to_string(pairing::rowCountOf(*matrix)) + 'x' + std::to_string(pairing::rowLengthOf(*matrix));
    }
    const std::vector<LayerPart>& parts = side.layers[id].parts;
    const auto last = std::find_if(parts.rbegin(), parts.rend(),
                                   [](const LayerPart& part) { return part.family != PartFamily::Activation; });
    const LayerPart& part = last != parts.rend() ? *last : parts.back();
    // Formats have their own names for the rarer kinds.
    return std::string(part.kind != OperatorKind::Unknown ? nameOf(part.kind) : part.name);
}

/// Layers that follow the same pair and are alike are paired in their order.
void alignAfterPairs(const Sides& sides, std::vector<LayerPair>& pairs, bool takesWeights) {
    std::map<std::pair<std::size_t, std::string>, std::array<std::vector<LayerId>, 2>> alike;
    for (const std::size_t side : {0, 1}) {
        const std::vector<std::size_t> latest = latestPairs(sides[side], side, pairs);
        const std::vector<bool> isPaired = pairedAmong(sides[side], side, pairs);
        for (std::size_t layer = 0; layer < latest.size(); ++layer) {
            if (!isPaired[layer] && (sides[side].entries[layer].matrix() != nullptr) == takesWeights) {
                alike[{latest[layer], likenessOf(sides[side], idAt<LayerId>(layer))}][side].push_back(
                    idAt<LayerId>(layer));
            }
        }
    }
    for (const auto& entry : alike) {
        const auto& [firsts, seconds] = entry.second;
        // Weights that could have been told by their values, and were not, may be each other's.
        const bool isDoubtful = firsts.size() != seconds.size() || (takesWeights && firsts.size() > 1);
        for (std::size_t i = 0; i < std::min(firsts.size(), seconds.size()); ++i) {
            pairs.push_back({.layers = {firsts[i], seconds[i]}, .isDoubtful = isDoubtful});
        }
    }
}

}  // namespace

std::vector<LayerPair> pairLayers(const Sides& sides, const Progress& progress) {
    std::vector<LayerPair> pairs = pairing::findAnchors(sides, progress);
    alignAfterPairs(sides, pairs, true);
    alignAfterPairs(sides, pairs, false);
    pairing::pairFusedLayers(sides, pairs);

    // A layer that only the second model has comes after the pair that leads to it.
    const std::vector<std::size_t> latest = latestPairs(sides[1], 1, pairs);
    const std::array isPaired{pairedAmong(sides[0], 0, pairs), pairedAmong(sides[1], 1, pairs)};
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
