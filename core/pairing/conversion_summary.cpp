#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/pairing/layer_comparison.h"

namespace netloupe {
namespace {

bool isFloat(const DescribedLayers& side, LayerId id) {
    return side[id].matrix()->precision.find("float") != std::string::npos;
}

class Summariser {
public:
    explicit Summariser(const Sides& sides) : sides_(sides) {}

    void add(const LayerComparison::Entry& entry) {
        if (!entry.isMatched()) {
            const std::size_t side = entry.layers[0] != noLayer ? 0 : 1;
            ++lone_[side][partsText(sides_[side].layers[entry.layers[side]])];
            return;
        }
        paired_.insert(entry.layers[0]);
        doubtful_ += entry.isDoubtful ? 1 : 0;
        for (const WeightError& weight : entry.weights) {
            if (!weight.problem.empty()) {
                uncompared_.push_back(weight.role + " of " + shortened(sides_[0].nameOf(entry.layers[0]), 60));
            }
        }
        const Layer& before = sides_[0].layers[entry.layers[0]];
        const Layer& after = sides_[1].layers[entry.layers[1]];
        if (entry.fusedSide) {
            ++changed_[partsText(before) + (entry.fusedSide == 1 ? " into " : " split into ") + partsText(after)];
            return;
        }
        if (entry.isPartial) {
            ++projections_;
        } else if (partsText(before) != partsText(after) && !entry.hasFusedNeighbours) {
            ++changed_[partsText(before) + " → " + partsText(after)];
        }
        if (sides_[0][entry.layers[0]].matrix() != nullptr && sides_[1][entry.layers[1]].matrix() != nullptr) {
            addPrecision(entry);
        }
    }

    LabelledTexts texts() const {
        std::string paired =
            fmt::format("{} of {}", groupedDigits(paired_.size()), counted(sides_[0].entries.size(), "layer"));
        paired += doubtful_ > 0 ? ", " + groupedDigits(doubtful_) + " with doubt" : "";
        const bool hasQuantised = std::ranges::any_of(
            precisions_, [](const auto& entry) { return entry.first.find("int") != std::string::npos; });
        LabelledTexts all{
            {"paired", paired},
            {"fused or folded", tallyText(changed_)},
            {"joined, split or padded", projections_ > 0 ? counted(projections_, "weight") : ""},
            {"only in the first", tallyText(lone_[0])},
            {"inserted", tallyText(lone_[1])},
            {"precision", tallyText(precisions_)},
            {"left in float", hasQuantised ? listedNames(floats_) : ""},
            {"not compared",
             uncompared_.empty() ? "" : counted(uncompared_.size(), "weight") + ": " + listedNames(uncompared_)}};
        std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
        return all;
    }

private:
    void addPrecision(const LayerPair& pair) {
        const std::array texts{sides_[0].precisionText(pair.layers[0]), sides_[1].precisionText(pair.layers[1])};
        if (texts[0] != texts[1]) {
            ++precisions_[texts[0] + " → " + texts[1]];
        }
        if (isFloat(sides_[1], pair.layers[1])) {
            floats_.push_back(shortened(sides_[0].nameOf(pair.layers[0]), 60));
        }
    }

    const Sides& sides_;
    std::set<LayerId> paired_;
    std::size_t doubtful_ = 0;
    std::size_t projections_ = 0;
    std::vector<std::string> uncompared_;
    std::array<Tally, 2> lone_;
    Tally changed_;
    Tally precisions_;
    std::vector<std::string> floats_;
};

}  // namespace

LabelledTexts LayerComparison::summary() const {
    Summariser summariser(sides);
    std::ranges::for_each(entries, [&](const Entry& entry) { summariser.add(entry); });
    return summariser.texts();
}

}  // namespace netloupe
