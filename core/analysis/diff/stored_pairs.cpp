#include "core/analysis/diff/stored_pairs.h"

#include <algorithm>

#include "core/analysis/diff/fingerprints.h"
#include "core/analysis/diff/name_prefixes.h"
#include "core/analysis/diff/pair_off.h"
#include "core/analysis/diff/value_likeness.h"
#include "core/analysis/weights/weight_finder.h"

namespace netloupe {
namespace {

class StoredPairer {
public:
    StoredPairer(const std::array<const Model*, 2>& models, GraphMatch& match, const Progress& progress)
        : models_(models), match_(match), progress_(progress) {
        for (const std::size_t side : {0, 1}) {
            for (std::size_t value = 0; value < match.values[side].size(); ++value) {
                if (match.values[side][value] == noValue && graph(side).values[value].tensor) {
                    rest_[side].push_back(idAt<ValueId>(value));
                }
            }
        }
    }

    void run() {
        const bool hasCheckpoint = graph(0).nodes.empty() || graph(1).nodes.empty();
        pairOff(rest_, pairs_, [&](std::size_t side, ValueId value) { return graph(side)[value].name; });
        if (hasCheckpoint) {
            pairAcrossPrefixes();
        }
        pairOff(rest_, pairs_, [&](std::size_t side, ValueId value) {
            return std::to_string(sampleOf(*graph(side)[value].tensor, progress_));
        });
        if (hasCheckpoint && !rest_[0].empty() && !rest_[1].empty()) {
            pairByNumbers();
        }
        for (const std::array<ValueId, 2>& pair : pairs_) {
            match_.values[0][indexOf(pair[0])] = pair[1];
            match_.values[1][indexOf(pair[1])] = pair[0];
        }
    }

private:
    const Graph& graph(std::size_t side) const { return (*models_[side])[match_.graphs[side]]; }

    void pairAcrossPrefixes() {
        const auto plainName = [&](std::size_t side, ValueId value) {
            return withoutWrappers(graph(side)[value].name);
        };
        pairOff(rest_, pairs_, plainName);
        std::array<std::vector<std::string>, 2> names;
        for (const std::size_t side : {0, 1}) {
            std::ranges::transform(rest_[side], std::back_inserter(names[side]),
                                   [&](ValueId value) { return plainName(side, value); });
        }
        const std::array prefixes = differingPrefixes(names);
        // Two different prefixes among names that otherwise agree are two modules, of which each model has one.
        if (!prefixes[0].empty() && !prefixes[1].empty() &&
            pairs_.size() >= std::min(names[0].size(), names[1].size())) {
            return;
        }
        pairOff(rest_, pairs_, [&](std::size_t side, ValueId value) {
            const std::string name = plainName(side, value);
            return name.starts_with(prefixes[side]) ? name.substr(prefixes[side].size()) : "";
        });
    }

    void pairByNumbers() {
        std::array<std::vector<TensorPtr>, 2> reals;
        for (const std::size_t side : {0, 1}) {
            WeightFinder finder(*models_[side], progress_.stop);
            for (const ValueId value : rest_[side]) {
                const std::vector<Reading> readings = finder.readingsOf(Place::of(match_.graphs[side], value));
                reals[side].push_back(readings.size() == 1 ? readings[0].weight.inStoredOrder
                                                           : graph(side)[value].tensor);
            }
        }
        for (const LikeTensors& like : pairByLikeness(reals, progress_)) {
            pairs_.push_back({rest_[0][like.positions[0]], rest_[1][like.positions[1]]});
            match_.rearrangements[pairs_.back()[0]] = like.rearrangement;
        }
    }

    std::array<const Model*, 2> models_;
    GraphMatch& match_;
    const Progress& progress_;
    std::array<std::vector<ValueId>, 2> rest_;
    std::vector<std::array<ValueId, 2>> pairs_;
};

}  // namespace

void pairStoredTensors(const std::array<const Model*, 2>& models, GraphMatch& match, const Progress& progress) {
    StoredPairer(models, match, progress).run();
}

}  // namespace netloupe
