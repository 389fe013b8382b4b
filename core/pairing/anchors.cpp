#include "core/pairing/anchors.h"

#include <algorithm>
#include <map>

#include "core/pairing/misplaced_weights.h"
#include "core/pairing/row_sample.h"

namespace netloupe::pairing {
namespace {

struct Candidate {
    LayerId layer = noLayer;
    const LayerWeight* weight = nullptr;
    RowSample sample;
    bool isTaken = false;
};

/// Of each side, in order.
using Candidates = std::array<std::vector<Candidate*>, 2>;

/// Among very many weights of one shape, each is set only against those near its own place.
constexpr std::size_t mostRivals = 600;

class AnchorFinder {
public:
    AnchorFinder(const Sides& sides, const Progress& progress) : sides_(sides), progress_(progress) {
        for (const std::size_t side : {0, 1}) {
            for (std::size_t layer = 0; layer < sides[side].entries.size(); ++layer) {
                progress.throwIfCancelled();
                if (const LayerWeight* weight = sides[side].entries[layer].matrix()) {
                    all_[side].push_back({idAt<LayerId>(layer), weight, RowSample(*weight, 0, rowCountOf(*weight))});
                }
            }
        }
    }

    std::vector<LayerPair> run() && {
        std::map<std::pair<std::int64_t, std::int64_t>, Candidates> byShape;
        std::map<std::int64_t, Candidates> byRowLength;
        for (const std::size_t side : {0, 1}) {
            for (Candidate& candidate : all_[side]) {
                byShape[{rowCountOf(*candidate.weight), rowLengthOf(*candidate.weight)}][side].push_back(&candidate);
                byRowLength[rowLengthOf(*candidate.weight)][side].push_back(&candidate);
            }
        }
        for (const auto& entry : byShape) {
            const std::size_t before = pairs_.size();
            pairByValues(entry.second);
            undoSwappedWeights(sides_, std::span(pairs_).subspan(before), progress_);
        }
        for (auto& entry : byRowLength) {
            std::ranges::for_each(entry.second, [](auto& list) {
                std::erase_if(list, [](const Candidate* one) { return one->isTaken; });
            });
            pairParts(entry.second, 0);
            pairParts(entry.second, 1);
        }
        for (const auto& entry : byShape) {
            pairByNames(entry.second);
        }
        return std::move(pairs_);
    }

private:
    void take(Candidate& first, Candidate& second) {
        first.isTaken = true;
        second.isTaken = true;
        pairs_.push_back({.layers = {first.layer, second.layer}});
    }

    /// Those that also share names come first, then the most alike, and of equal ones those in the same place.
    void pairByValues(const Candidates& candidates) {
        struct Offer {
            std::ptrdiff_t sharedNames = 0;
            double likeness = 0;
            std::size_t distance = 0;
            std::array<Candidate*, 2> both{};
        };
        std::vector<Offer> offers;
        const std::size_t others = candidates[1].size();
        for (std::size_t first = 0; first < candidates[0].size(); ++first) {
            progress_.throwIfCancelled();
            const std::size_t place = first * others / candidates[0].size();
            for (std::size_t second = place - std::min(place, mostRivals / 2);
                 second < std::min(others, place + mostRivals / 2); ++second) {
                const double likeness = candidates[0][first]->sample.likeness(candidates[1][second]->sample);
                if (likeness >= sureLikeness) {
                    const std::size_t names =
                        sides_[0][candidates[0][first]->layer].namesSharedWith(sides_[1][candidates[1][second]->layer]);
                    offers.push_back({static_cast<std::ptrdiff_t>(names),
                                      likeness,
                                      std::max(place, second) - std::min(place, second),
                                      {candidates[0][first], candidates[1][second]}});
                }
            }
        }
        std::ranges::stable_sort(offers, {}, [](const Offer& offer) {
            return std::tuple(-offer.sharedNames, -offer.likeness, offer.distance);
        });
        for (const Offer& offer : offers) {
            if (!offer.both[0]->isTaken && !offer.both[1]->isTaken) {
                take(*offer.both[0], *offer.both[1]);
            }
        }
    }

    /// Finds the weights of one side as stretches of rows within those of the side `whole`.
    void pairParts(const Candidates& candidates, std::size_t whole) {
        constexpr std::int64_t mostParts = 8;
        std::int64_t fewestRows = INT64_MAX;
        for (const Candidate* part : candidates[1 - whole]) {
            fewestRows = std::min(fewestRows, rowCountOf(*part->weight));
        }
        for (Candidate* large : std::span(candidates[whole]).first(std::min(candidates[whole].size(), mostRivals))) {
            progress_.throwIfCancelled();
            const std::int64_t rows = rowCountOf(*large->weight);
            if (rows <= fewestRows) {
                continue;
            }
            // The parts follow one another, so each that is found tells where the next starts.
            for (std::int64_t first = 0, parts = 0; first < rows && parts < mostParts && (first > 0 || !large->isTaken);
                 ++parts) {
                Candidate* part = partAt(*large, first, candidates[1 - whole]);
                if (part == nullptr) {
                    break;
                }
                take(whole == 0 ? *large : *part, whole == 0 ? *part : *large);
                pairs_.back().isPartial = true;
                pairs_.back().firstRows[whole] = first;
                first += rowCountOf(*part->weight);
            }
        }
    }

    static Candidate* partAt(const Candidate& large, std::int64_t first, const std::vector<Candidate*>& parts) {
        std::map<std::int64_t, RowSample> byRowCount;
        std::size_t tried = 0;
        for (Candidate* part : parts) {
            const std::int64_t rows = rowCountOf(*part->weight);
            if (part->isTaken || rows >= rowCountOf(*large.weight) || first + rows > rowCountOf(*large.weight)) {
                continue;
            }
            if (byRowCount.try_emplace(rows, *large.weight, first, rows).first->second.likeness(part->sample) >=
                sureLikeness) {
                return part;
            }
            if (++tried == mostRivals) {
                break;
            }
        }
        return nullptr;
    }

    /// A weight that was trained further, or damaged, has only its name left.
    void pairByNames(const Candidates& candidates) {
        std::map<std::string, Candidates> byName;
        for (const std::size_t side : {0, 1}) {
            for (Candidate* candidate : candidates[side]) {
                if (!candidate->isTaken) {
                    byName[sides_[side].nameOf(candidate->layer)][side].push_back(candidate);
                }
            }
        }
        for (const auto& [name, named] : byName) {
            // A node without a name goes by its index, which says nothing.
            if (named[0].size() == 1 && named[1].size() == 1 && !name.starts_with('@')) {
                take(*named[0][0], *named[1][0]);
            }
        }
    }

    const Sides& sides_;
    const Progress& progress_;
    std::array<std::vector<Candidate>, 2> all_;
    std::vector<LayerPair> pairs_;
};

}  // namespace

std::vector<LayerPair> findAnchors(const Sides& sides, const Progress& progress) {
    return AnchorFinder(sides, progress).run();
}

}  // namespace netloupe::pairing
