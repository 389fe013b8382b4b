#include "core/pairing/alignment.h"

#include <algorithm>
#include <map>

#include "core/pairing/row_sample.h"

namespace netloupe::pairing {
namespace {

/// Of each side, in order.
using AlikeLayers = std::array<std::vector<LayerId>, 2>;

/// What a layer must share with its partner: the shape of its weight, or else the part that gives its result.
std::string likenessOf(const DescribedLayers& side, LayerId id) {
    if (const LayerWeight* matrix = side[id].matrix()) {
        return std::to_string(rowCountOf(*matrix)) + 'x' + std::to_string(rowLengthOf(*matrix));
    }
    const std::vector<LayerPart>& parts = side.layers[id].parts;
    const auto last = std::find_if(parts.rbegin(), parts.rend(),
                                   [](const LayerPart& part) { return part.family != PartFamily::Activation; });
    const LayerPart& part = last != parts.rend() ? *last : parts.back();
    // Formats have their own names for the rarer kinds.
    return std::string(part.kind != OperatorKind::Unknown ? nameOf(part.kind) : part.name);
}

/// Empty unless the names settle it for every layer of the shorter list. Exporters number nodes, so a few can agree by
/// chance.
std::vector<LayerPair> pairsByNames(const Sides& sides, const AlikeLayers& alike) {
    constexpr std::size_t mostTried = 256;
    std::vector<LayerPair> pairs;
    if (std::max(alike[0].size(), alike[1].size()) > mostTried) {
        return pairs;
    }
    std::vector<LayerId> free = alike[1];
    for (const LayerId first : alike[0]) {
        const auto shared = [&](LayerId second) { return sides[0][first].namesSharedWith(sides[1][second]); };
        const auto best = std::ranges::max_element(free, {}, shared);
        if (best != free.end() && shared(*best) > 0 && std::ranges::count(alike[1], shared(*best), shared) == 1) {
            pairs.push_back({.layers = {first, *best}});
            free.erase(best);
        }
    }
    return pairs.size() == std::min(alike[0].size(), alike[1].size()) ? pairs : std::vector<LayerPair>();
}

/// Layers beside one another can be stored in any order.
bool followOneAnother(const DescribedLayers& side, const std::vector<LayerId>& layers) {
    return std::ranges::adjacent_find(layers, std::greater_equal(), [&](LayerId id) { return side[id].depth; }) ==
           layers.end();
}

std::vector<LayerPair> pairsAmong(const Sides& sides, const AlikeLayers& alike) {
    std::vector<LayerPair> pairs = pairsByNames(sides, alike);
    if (!pairs.empty() || alike[0].empty()) {
        return pairs;
    }
    // Weights that could have been told by their values, and were not, may be each other's.
    const bool haveWeights = sides[0][alike[0][0]].matrix() != nullptr;
    const bool isDoubtful = alike[0].size() != alike[1].size() || (haveWeights && alike[0].size() > 1) ||
                            !followOneAnother(sides[0], alike[0]) || !followOneAnother(sides[1], alike[1]);
    for (std::size_t i = 0; i < std::min(alike[0].size(), alike[1].size()); ++i) {
        pairs.push_back({.layers = {alike[0][i], alike[1][i]}, .isDoubtful = isDoubtful});
    }
    return pairs;
}

/// Layers that are alike, and whose sources are partners.
void alignBySources(const Sides& sides, std::vector<LayerPair>& pairs) {
    using Key = std::pair<std::string, std::vector<LayerId>>;
    const auto keyOf = [&](std::size_t side, LayerId id, std::vector<LayerId> sources) {
        std::ranges::sort(sources);
        return Key(likenessOf(sides[side], id), std::move(sources));
    };
    std::array<std::map<Key, std::vector<LayerId>>, 2> siblings;
    for (const std::size_t side : {0, 1}) {
        const std::vector<bool> isPaired = pairedAmong(sides, side, pairs);
        for (std::size_t layer = 0; layer < isPaired.size(); ++layer) {
            if (!isPaired[layer] && !sides[side].entries[layer].sources.empty()) {
                siblings[side][keyOf(side, idAt<LayerId>(layer), sides[side].entries[layer].sources)].push_back(
                    idAt<LayerId>(layer));
            }
        }
    }
    std::vector<LayerId> partners(sides[0].entries.size(), noLayer);
    std::ranges::for_each(pairs, [&](const LayerPair& pair) { partners[indexOf(pair.layers[0])] = pair.layers[1]; });
    for (std::size_t layer = 0; layer < partners.size(); ++layer) {
        std::vector<LayerId> sources = sides[0].entries[layer].sources;
        const auto own = siblings[0].find(keyOf(0, idAt<LayerId>(layer), sources));
        if (own == siblings[0].end() || own->second[0] != idAt<LayerId>(layer)) {
            continue;
        }
        std::ranges::for_each(sources, [&](LayerId& source) { source = partners[indexOf(source)]; });
        const auto others = siblings[1].find(keyOf(0, idAt<LayerId>(layer), sources));
        if (others == siblings[1].end() || others->second.size() != own->second.size()) {
            continue;
        }
        for (const LayerPair& pair : pairsAmong(sides, {own->second, others->second})) {
            pairs.push_back(pair);
            // What follows a doubtful pair must not seem sure.
            partners[indexOf(pair.layers[0])] = pair.isDoubtful ? noLayer : pair.layers[1];
        }
        siblings[1].erase(others);
    }
}

/// Layers that are alike and follow the same pair, whatever a converter has put between.
void alignAfterPairs(const Sides& sides, std::vector<LayerPair>& pairs, bool takesWeights) {
    std::vector<bool> isInDoubt(sides[0].entries.size() + 1);
    std::ranges::for_each(pairs,
                          [&](const LayerPair& pair) { isInDoubt[indexOf(pair.layers[0]) + 1] = pair.isDoubtful; });
    std::map<std::pair<std::size_t, std::string>, AlikeLayers> alike;
    for (const std::size_t side : {0, 1}) {
        const std::vector<std::size_t> latest = latestPairs(sides, side, pairs);
        const std::vector<bool> isPaired = pairedAmong(sides, side, pairs);
        for (std::size_t layer = 0; layer < latest.size(); ++layer) {
            if (!isPaired[layer] && (sides[side].entries[layer].matrix() != nullptr) == takesWeights) {
                alike[{latest[layer], likenessOf(sides[side], idAt<LayerId>(layer))}][side].push_back(
                    idAt<LayerId>(layer));
            }
        }
    }
    for (const auto& entry : alike) {
        for (LayerPair& pair : pairsAmong(sides, entry.second)) {
            const bool isNamed = sides[0][pair.layers[0]].namesSharedWith(sides[1][pair.layers[1]]) > 0;
            pair.isDoubtful = pair.isDoubtful || (isInDoubt[entry.first.first] && !isNamed);
            pairs.push_back(pair);
        }
    }
}

}  // namespace

std::vector<std::size_t> latestPairs(const Sides& sides, std::size_t side, std::span<const LayerPair> pairs) {
    std::vector<std::size_t> latest(sides[side].entries.size());
    for (const LayerPair& pair : pairs) {
        std::size_t& own = latest[indexOf(pair.layers[side])];
        own = std::max(own, indexOf(pair.layers[0]) + 1);
    }
    for (std::size_t layer = 0; layer < latest.size(); ++layer) {
        const bool isPaired = latest[layer] > 0;
        for (const LayerId source : sides[side].entries[layer].sources) {
            latest[layer] = isPaired ? latest[layer] : std::max(latest[layer], latest[indexOf(source)]);
        }
    }
    return latest;
}

std::vector<bool> pairedAmong(const Sides& sides, std::size_t side, std::span<const LayerPair> pairs) {
    std::vector<bool> isPaired(sides[side].entries.size());
    std::ranges::for_each(pairs, [&](const LayerPair& pair) { isPaired[indexOf(pair.layers[side])] = true; });
    return isPaired;
}

void alignBetweenAnchors(const Sides& sides, std::vector<LayerPair>& pairs) {
    alignAfterPairs(sides, pairs, true);
    alignBySources(sides, pairs);
    alignAfterPairs(sides, pairs, false);
}

}  // namespace netloupe::pairing
