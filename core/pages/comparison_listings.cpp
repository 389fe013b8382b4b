#include "core/pages/comparison_listings.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netloupe {
namespace {

using LayerEntry = LayerComparison::Entry;

PlacePair placesOf(const LayerComparison& comparison, const LayerEntry& entry) {
    return {comparison.placeOf(entry, 0), comparison.placeOf(entry, 1)};
}

/// "a → b", or one of them where they agree or a side has no layer.
template <class TextOf>
std::string bothSides(const LayerEntry& entry, TextOf textOf) {
    const std::string before = entry.layers[0] != noLayer ? textOf(0) : "";
    const std::string after = entry.layers[1] != noLayer ? textOf(1) : "";
    if (before.empty() || after.empty() || before == after) {
        return before.empty() ? after : before;
    }
    // "float32 → float32, int8 weights" says the first twice.
    return before + " → " + after.substr(after.starts_with(before + ", ") ? before.size() + 2 : 0);
}

std::string precisionsOf(const LayerComparison& comparison, const LayerEntry& entry) {
    return bothSides(entry, [&](std::size_t side) { return comparison.sides[side].precisionText(entry.layers[side]); });
}

std::string partsOfPair(const LayerComparison& comparison, const LayerEntry& entry) {
    return bothSides(entry,
                     [&](std::size_t side) { return partsText(comparison.sides[side].layers[entry.layers[side]]); });
}

/// Which weight the figures are of, and what is not in them.
std::string weightRemark(const LayerEntry& entry) {
    if (!entry.isMatched()) {
        return entry.layers[0] != noLayer ? "only in the first" : "only in the second";
    }
    std::vector<std::string> remarks;
    if (entry.worstWeight() != nullptr) {
        remarks.push_back(entry.worstWeight()->role);
    }
    for (const WeightError& weight : entry.weights) {
        if (!weight.problem.empty()) {
            remarks.push_back(weight.role + " not compared: " + weight.problem);
        }
    }
    return remarks.empty() ? "no weights" : fmt::format("{}", fmt::join(remarks, "; "));
}

void appendErrorCells(std::vector<DataCell>& cells, const ErrorSums& sums) {
    cells.insert(cells.end(), {decibelCell(sums.signalToNoise()), figureCell(sums.cosine(), 7),
                               figureCell(sums.largestDifference(), 4)});
}

template <class IsListed>
void rankEntries(PairListing& listing, const LayerComparison& comparison, std::vector<const LayerEntry*> ranked,
                 IsListed isListed) {
    const std::set<const LayerEntry*> taken(ranked.begin(), ranked.end());
    listing.ranked = ranked.size();
    listing.entries = std::move(ranked);
    for (const LayerEntry& entry : comparison.entries) {
        if (!taken.contains(&entry) && isListed(entry)) {
            listing.entries.push_back(&entry);
        }
    }
}

/// By their extremes and their mean, which do not depend on the layout. An input of integers may be quantised.
bool hadOtherInputs(const LayerComparison& comparison) {
    const auto statisticsOfInput = [&](std::size_t side, std::size_t position) -> std::optional<Statistics> {
        const DescribedLayers& described = comparison.sides[side];
        const std::vector<ValueId>& inputs = described.graph().inputs;
        const RecordedValue* value =
            position < inputs.size() ? comparison.recordings[side]->find(Place::of(described.graphId, inputs[position]))
                                     : nullptr;
        return value != nullptr && bitsOf(value->tensor->dtype.element) >= 32 ? value->statistics : std::nullopt;
    };
    const auto isAlike = [](const Statistics& one, const Statistics& other) {
        const double tolerance = 1e-6 * std::max(std::abs(one.lowest), std::abs(one.highest));
        return std::max({std::abs(one.lowest - other.lowest), std::abs(one.highest - other.highest),
                         std::abs(one.mean - other.mean)}) <= tolerance;
    };
    // Converters reorder inputs, so any input of the same size may be the partner.
    for (std::size_t first = 0; first < comparison.sides[0].graph().inputs.size(); ++first) {
        const std::optional<Statistics> one = statisticsOfInput(0, first);
        bool hasRival = false;
        bool hasPartner = false;
        for (std::size_t second = 0; one && second < comparison.sides[1].graph().inputs.size(); ++second) {
            const std::optional<Statistics> other = statisticsOfInput(1, second);
            hasRival = hasRival || (other && other->finite == one->finite);
            hasPartner = hasPartner || (other && isAlike(*one, *other));
        }
        if (hasRival && !hasPartner) {
            return true;
        }
    }
    return false;
}

LabelledTexts activationSummary(const LayerComparison& comparison, const PairListing& listing) {
    const auto compared = std::ranges::count_if(listing.entries, &LayerEntry::hasActivation);
    const auto paired = std::ranges::count_if(comparison.entries, &LayerEntry::isMatched);
    LabelledTexts summary{
        {"compared", fmt::format("{} of {} of layers", groupedDigits(compared), counted(paired, "pair"))}};
    if (hadOtherInputs(comparison)) {
        summary.emplace_back("warning", "the two runs had different inputs, so these figures blame no layer");
    }
    if (listing.ranked > 0) {
        const LayerEntry& steepest = *listing.entries[0];
        summary.emplace_back("falls most at", fmt::format("{}, to {}", shortened(comparison.nameOf(steepest), 100),
                                                          decibelText(steepest.activation->total.signalToNoise())));
    }
    for (const std::size_t side : {0, 1}) {
        for (const auto& [label, text] : comparison.recordings[side]->summary()) {
            summary.emplace_back((side == 0 ? "first: " : "second: ") + label, text);
        }
    }
    return summary;
}

void plotActivations(PairListing& listing, const LayerComparison& comparison) {
    std::vector<std::string> names;
    for (const LayerEntry& entry : comparison.entries) {
        if (!entry.hasActivation()) {
            continue;
        }
        if (listing.ranked > 0 && listing.entries[0] == &entry) {
            listing.plot.marked = names.size();
        }
        names.push_back(comparison.nameOf(entry));
        listing.plot.values.push_back(entry.activation->total.signalToNoise());
        listing.plotPlaces.push_back(placesOf(comparison, entry));
    }
    listing.plot.title = "SQNR along the model";
    listing.plot.valueText = decibelText;
    listing.plot.pointName = [names](std::size_t point) { return names[point]; };
}

}  // namespace

PairListing weightErrorListing(const LayerComparison& comparison) {
    PairListing listing{
        {.summary = comparison.summary(),
         .columns = {"layer", "parts", "precision", "compared", "SQNR", "cosine", "largest difference", "in channel"},
         .firstNumber = 4}};
    rankEntries(listing, comparison, comparison.worstFirst(), [](const LayerEntry&) { return true; });
    for (const LayerEntry* entry : listing.entries) {
        std::vector<DataCell> cells{{comparison.nameOf(*entry)},
                                    {partsOfPair(comparison, *entry)},
                                    {precisionsOf(comparison, *entry)},
                                    {weightRemark(*entry)}};
        if (const WeightError* weight = entry->worstWeight()) {
            appendErrorCells(cells, weight->total);
            const bool hasWorstChannel = !weight->channels.empty() && weight->total.largestDifference() != 0;
            cells.push_back(hasWorstChannel ? countCell(weight->worstChannel()) : DataCell());
        }
        cells.resize(listing.columns.size());
        listing.rows.push_back({std::move(cells), placesOf(comparison, *entry)});
    }
    return listing;
}

PairListing activationErrorListing(const LayerComparison& comparison) {
    PairListing listing{{.columns = {"layer", "precision", "note", "falls by", "SQNR", "cosine", "largest difference"},
                         .firstNumber = 3}};
    rankEntries(listing, comparison, comparison.steepestFirst(),
                [](const LayerEntry& entry) { return entry.activation.has_value(); });
    for (const LayerEntry* entry : listing.entries) {
        const ActivationError& error = *entry->activation;
        std::vector<DataCell> cells{{comparison.nameOf(*entry)}, {precisionsOf(comparison, *entry)}};
        if (entry->hasActivation()) {
            cells.push_back({error.isRearranged ? "axes reordered" : ""});
            cells.push_back({error.fall > 0 ? fmt::format("{:.1f} dB", error.fall) : "", error.fall});
            appendErrorCells(cells, error.total);
        } else {
            cells.push_back({"not compared: " + error.problem});
        }
        cells.resize(listing.columns.size());
        listing.rows.push_back({std::move(cells), placesOf(comparison, *entry)});
    }
    listing.summary = activationSummary(comparison, listing);
    plotActivations(listing, comparison);
    return listing;
}

std::string driftText(const Drift& drift) {
    const std::optional<double> share = drift.relative();
    if (!share || *share == 0 || std::isinf(*share)) {
        const char* known = share == 0 ? "frozen" : "was zero";
        return share ? known : "not measured";
    }
    return percentText(*share) + (drift.unmeasured > 0 ? ", in part" : "");
}

Listing driftListing(const Comparison& comparison) {
    Listing listing{.columns = {"module", "drift", "tensors"}, .firstNumber = 1};
    std::vector<ModuleDrift> modules = comparison.driftByModule();
    std::ranges::stable_sort(modules, std::greater(),
                             [](const ModuleDrift& module) { return module.drift.relative(); });
    Tally states;
    for (const ModuleDrift& module : modules) {
        const std::optional<double> share = module.drift.relative();
        ++states[share > 0 ? "moved" : driftText(module.drift)];
        listing.rows.push_back({{{module.name},
                                 {driftText(module.drift), share},
                                 countCell(module.drift.measured + module.drift.unmeasured)},
                                module.places});
    }
    listing.summary = {{"modules", modules.empty() ? "no weights were paired" : tallyText(states)}};
    return listing;
}

}  // namespace netloupe
