#include "core/pairing/fusions.h"

#include <algorithm>
#include <map>

namespace netloupe::pairing {
namespace {

/// Looks among the lone layers of one side for what the layers of the other have taken in.
class FusionFinder {
public:
    FusionFinder(const Sides& sides, std::size_t side, std::vector<LayerPair>& pairs)
        : apart_(sides[side]), fused_(sides[1 - side]), side_(side), pairs_(pairs), isPaired_(apart_.entries.size()) {
        for (const LayerPair& pair : pairs) {
            isPaired_[indexOf(pair.layers[side])] = true;
            partners_[pair.layers[1 - side]].push_back(pair.layers[side]);
        }
    }

    void run() {
        for (const auto& [whole, partners] : partners_) {
            const std::size_t before = pairs_.size();
            const std::vector<LayerPart>& parts = fused_.layers[whole].parts;
            if (!someHasPart(partners, parts.back().name) && parts.size() > 1) {
                takeFollowing(whole, partners[0]);
            }
            if (!someHasPart(partners, parts.front().name) && parts.size() > 1) {
                takeSource(whole, partners[0], parts.front().name);
            }
            if (pairs_.size() > before) {
                grown_.push_back(whole);
            }
        }
        for (LayerPair& pair : pairs_) {
            pair.hasFusedNeighbours =
                pair.hasFusedNeighbours || std::ranges::binary_search(grown_, pair.layers[1 - side_]);
        }
    }

private:
    bool hasPart(LayerId layer, std::string_view name) const {
        return std::ranges::count(apart_.layers[layer].parts, name, &LayerPart::name) > 0;
    }

    bool someHasPart(const std::vector<LayerId>& layers, std::string_view name) const {
        return std::ranges::any_of(layers, [&](LayerId layer) { return hasPart(layer, name); });
    }

    void take(LayerId whole, LayerId lone) {
        LayerPair& pair = pairs_.emplace_back(LayerPair{.fusedSide = 1 - side_});
        pair.layers[side_] = lone;
        pair.layers[1 - side_] = whole;
        isPaired_[indexOf(lone)] = true;
    }

    void takeSource(LayerId whole, LayerId user, std::string_view part) {
        for (const LayerId source : apart_[user].sources) {
            if (!isPaired_[indexOf(source)] && hasPart(source, part)) {
                take(whole, source);
                return;
            }
        }
    }

    /// Sums may lie on the way, as between embeddings and their normalisation.
    void takeFollowing(LayerId whole, LayerId from) {
        constexpr std::size_t longestWay = 4;
        const std::vector<LayerPart>& parts = fused_.layers[whole].parts;
        std::vector<LayerId> way;
        for (LayerId layer = from; way.empty() || !hasPart(layer, parts.back().name);) {
            const std::vector<LayerId>& users = apart_[layer].users;
            if (users.size() != 1 || isPaired_[indexOf(users[0])] || way.size() == longestWay) {
                return;
            }
            layer = users[0];
            way.push_back(layer);
        }
        for (const LayerId layer : way) {
            take(whole, layer);
            takeSource(whole, layer, parts.front().name);
        }
    }

    const DescribedLayers& apart_;
    const DescribedLayers& fused_;
    std::size_t side_;
    std::vector<LayerPair>& pairs_;
    std::vector<bool> isPaired_;
    /// By layer of the other side.
    std::map<LayerId, std::vector<LayerId>> partners_;
    std::vector<LayerId> grown_;
};

}  // namespace

void pairFusedLayers(const Sides& sides, std::vector<LayerPair>& pairs) {
    FusionFinder(sides, 0, pairs).run();
    FusionFinder(sides, 1, pairs).run();
}

}  // namespace netloupe::pairing
