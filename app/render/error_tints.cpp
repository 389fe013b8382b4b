#include "app/render/error_tints.h"

#include <algorithm>
#include <cmath>

#include "app/render/marks.h"
#include "core/pages/comparison_listings.h"

namespace netloupe {
namespace {

/// The five degrees of heat lie between the first two of these.
enum ErrorKey : std::uint8_t { EqualKey, UncomparedKey = 6, LoneKey };

Tints errorLegend(std::string title) {
    return {.title = std::move(title),
            .keys = {{calmColor, "equal"},
                     {heatColors[0], "over 40 dB"},
                     {heatColors[1], "30 to 40"},
                     {heatColors[2], "20 to 30"},
                     {heatColors[3], "10 to 20"},
                     {heatColors[4], "under 10"},
                     {uncountedColor, "not compared"},
                     {QColor(0xC9, 0xB3, 0xE0), "no partner"}}};
}

Mark errorMark(double decibels) {
    constexpr std::array bounds{HUGE_VAL, 40.0, 30.0, 20.0, 10.0};
    const std::size_t key = std::ranges::count_if(bounds, [&](double bound) { return decibels < bound; });
    return {.key = key, .rank = -decibels, .note = key == EqualKey ? "" : decibelText(decibels)};
}

/// In a group, it hides layers that are equal, and no error.
Mark gapMark(ErrorKey key) {
    return {.key = key, .rank = std::numeric_limits<double>::lowest()};
}

template <class MarkOf>
Tinter pairTinter(const LayerComparison& comparison, std::size_t side, std::string title, MarkOf markOf) {
    const DescribedLayers& described = comparison.sides[side];
    std::vector<Mark> marks;
    for (const LayerComparison::Entry& entry : comparison.entries) {
        std::optional<Mark> mark = entry.isMatched() ? markOf(entry) : gapMark(LoneKey);
        if (entry.layers[side] == noLayer || !mark) {
            continue;
        }
        const Layer& layer = described.layers[entry.layers[side]];
        const std::string note = mark->note + (entry.isDoubtful ? " doubtful" : "");
        for (const NodeId node : layer.nodes) {
            marks.push_back(
                {comparison.inlined[side].originOf(node), mark->key, mark->rank, node == layer.main() ? note : ""});
        }
    }
    return markTinter(comparison.inlined[side].stored, errorLegend(std::move(title)), std::move(marks));
}

Tints tintsOfDrifts(const std::vector<Drift>& byBox) {
    double highest = 0;
    for (const Drift& drift : byBox) {
        const double share = drift.relative().value_or(0);
        highest = std::isfinite(share) ? std::max(highest, share) : highest;
    }
    Tints tints{.title = "drift", .keys = {{calmColor, "frozen"}}};
    const HeatSteps steps{highest};
    for (std::size_t step = 0; highest > 0 && step < heatColors.size(); ++step) {
        tints.keys.emplace_back(heatColors[step], "≤ " + percentText(steps.boundOf(step)));
    }
    for (const Drift& drift : byBox) {
        const std::optional<double> share = drift.relative();
        const QColor unknown = drift.unmeasured > 0 ? uncountedColor : QColor();
        const QColor known = share == 0 ? calmColor : steps.colorOf(share.value_or(0));
        tints.boxes.push_back(share ? known : unknown);
        tints.notes.push_back(share > 0 || drift.unmeasured > 0 ? driftText(drift) : "");
    }
    return tints;
}

}  // namespace

Tinter weightErrorTints(const LayerComparison& comparison, std::size_t side) {
    return pairTinter(
        comparison, side, "SQNR of weights", [](const LayerComparison::Entry& entry) -> std::optional<Mark> {
            const double decibels =
                entry.worstWeight() != nullptr ? entry.worstWeight()->total.signalToNoise() : HUGE_VAL;
            const bool hasGap =
                std::ranges::any_of(entry.weights, [](const WeightError& weight) { return !weight.problem.empty(); });
            if (hasGap && decibels == HUGE_VAL) {
                return gapMark(UncomparedKey);
            }
            return entry.weights.empty() ? std::nullopt : std::optional(errorMark(decibels));
        });
}

Tinter activationErrorTints(const LayerComparison& comparison, std::size_t side) {
    return pairTinter(comparison, side, "SQNR of activations", [](const LayerComparison::Entry& entry) {
        return std::optional(entry.hasActivation() ? errorMark(entry.activation->total.signalToNoise())
                                                   : gapMark(UncomparedKey));
    });
}

Tinter driftTints(const Comparison& comparison, std::size_t side) {
    const auto drifts = std::make_shared<const std::vector<WeightDrift>>(comparison.drifts);
    return [model = comparison.models[side], drifts, side](const Scene& scene) -> TintsPtr {
        if (scene.model != model) {
            return nullptr;
        }
        std::vector<Drift> byBox(scene.boxes.size());
        for (const WeightDrift& weight : *drifts) {
            if (const Index box = weight.places[side] ? boxShowing(scene, *weight.places[side]) : noIndex;
                box != noIndex) {
                byBox[box] += weight.drift;
            }
        }
        return std::make_shared<const Tints>(tintsOfDrifts(byBox));
    };
}

}  // namespace netloupe
