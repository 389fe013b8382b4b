#include "core/pairing/misplaced_weights.h"

#include <algorithm>
#include <set>

namespace netloupe::pairing {
namespace {

/// False also if it is too far to tell.
bool leadsTo(const DescribedLayers& side, LayerId from, LayerId to) {
    constexpr std::size_t mostSeen = 2000;
    std::set<LayerId> seen;
    for (std::vector waiting{to}; !waiting.empty() && seen.size() < mostSeen;) {
        const LayerId layer = waiting.back();
        waiting.pop_back();
        if (layer == from) {
            return true;
        }
        if (side[layer].depth > side[from].depth && seen.insert(layer).second) {
            waiting.insert(waiting.end(), side[layer].sources.begin(), side[layer].sources.end());
        }
    }
    return false;
}

/// `early` comes before `late` in the first model.
bool haveChangedPlaces(const Sides& sides, const LayerPair& early, const LayerPair& late) {
    const auto shared = [&](const LayerPair& first, const LayerPair& second) {
        return sides[0][first.layers[0]].namesSharedWith(sides[1][second.layers[1]]);
    };
    if (shared(early, late) > shared(early, early) && shared(late, early) > shared(late, late)) {
        return true;
    }
    return late.layers[1] < early.layers[1] && leadsTo(sides[1], late.layers[1], early.layers[1]) &&
           leadsTo(sides[0], early.layers[0], late.layers[0]);
}

}  // namespace

void undoSwappedWeights(const Sides& sides, std::span<LayerPair> pairs, const Progress& progress) {
    constexpr std::size_t farthestPartner = 300;
    std::ranges::sort(pairs, {}, [](const LayerPair& pair) { return pair.layers[0]; });
    for (std::size_t early = 0; early < pairs.size(); ++early) {
        progress.throwIfCancelled();
        // The farthest first, since those between are in the wrong order with both.
        for (std::size_t late = std::min(pairs.size(), early + farthestPartner); --late > early;) {
            if (haveChangedPlaces(sides, pairs[early], pairs[late])) {
                std::swap(pairs[early].layers[1], pairs[late].layers[1]);
                break;
            }
        }
    }
}

}  // namespace netloupe::pairing
