#include "core/analysis/cost_text.h"

#include <algorithm>

#include <fmt/format.h>

namespace netloupe {

std::string roundedAmount(double amount, Measure measure) {
    if (measure == Measure::WeightBytes || measure == Measure::ActivationBytes) {
        return byteSize(static_cast<std::uint64_t>(std::min(amount, 0x1p63)));
    }
    const std::vector<const char*> units =
        measure == Measure::Time ? std::vector{" µs", " ms", " s"} : std::vector{"", " k", " M", " G", " T", " P"};
    std::size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < units.size(); ++unit) {
        amount /= 1000;
    }
    return fmt::format("{:.3g}{}", amount, units[unit]);
}

std::string amountText(const Cost& cost, Measure measure) {
    const double amount = amountOf(cost, measure);
    const bool hasGaps = uncountedIn(cost, measure) > 0;
    if (amount == 0 && hasGaps) {
        return "?";
    }
    if (amount == 0 && measure == Measure::Time && cost.timed == 0) {
        return {};
    }
    const std::string bound = hasGaps ? "≥ " : "";
    switch (measure) {
        case Measure::Parameters: return bound + groupedDigits(cost.parameters);
        case Measure::Macs: return bound + groupedDigits(cost.macs);
        default: return bound + roundedAmount(amount, measure);
    }
}

std::optional<double> shareOf(const Cost& cost, const Cost& total, Measure measure) {
    const bool isUntimed = measure == Measure::Time && cost.timed == 0;
    if (amountOf(total, measure) == 0 || uncountedIn(cost, measure) > 0 || isUntimed) {
        return std::nullopt;
    }
    return amountOf(cost, measure) / amountOf(total, measure);
}

std::string shareText(const Cost& cost, const Cost& total, Measure measure) {
    const std::optional<double> share = shareOf(cost, total, measure);
    if (share.value_or(0) == 0) {
        return {};
    }
    if (*share < 0.001) {
        return "< 0.1%";
    }
    return (uncountedIn(total, measure) > 0 ? "≤ " : "") + percentText(*share);
}

LabelledTexts describeCost(const Cost& total) {
    LabelledTexts facts;
    for (const Measure measure : {Measure::Macs, Measure::ActivationBytes, Measure::Time}) {
        const std::uint64_t gaps = uncountedIn(total, measure);
        const std::string note = gaps > 0 ? fmt::format(" ({} not counted)", counted(gaps, "node")) : "";
        if (total.nodes > 0 && (measure != Measure::Time || total.timed > 0)) {
            facts.emplace_back(measure == Measure::ActivationBytes ? "activations" : measureNames[indexOf(measure)],
                               amountText(total, measure) + note);
        }
    }
    return facts;
}

}  // namespace netloupe
