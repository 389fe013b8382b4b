#include "app/render/heat.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/cost_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

Tints heatTints(const Scene& scene, const std::vector<Cost>& byMember, Measure measure) {
    std::vector<Cost> byBox(scene.boxes.size());
    for (std::size_t member = 0; member < byMember.size(); ++member) {
        if (scene.boxOfMember[member] != noIndex) {
            byBox[scene.boxOfMember[member]] += byMember[member];
        }
    }
    double highest = 0;
    std::ranges::for_each(byBox, [&](const Cost& cost) { highest = std::max(highest, amountOf(cost, measure)); });
    Tints tints{.title = std::string(measureNames[indexOf(measure)]) + (highest > 0 ? " up to" : ": none")};
    const HeatSteps steps{highest};
    for (std::size_t step = 0; highest > 0 && step < heatColors.size(); ++step) {
        tints.keys.emplace_back(heatColors[step], roundedAmount(steps.boundOf(step), measure));
    }
    for (const Cost& cost : byBox) {
        const double amount = amountOf(cost, measure);
        const QColor heat = amount > 0 ? steps.colorOf(amount) : QColor();
        // What is missing can be most of it, so such a box must not look cool.
        const bool hasGaps = uncountedIn(cost, measure) > 0;
        tints.boxes.push_back(hasGaps ? uncountedColor : heat);
        tints.bars.push_back(hasGaps ? heat : QColor());
    }
    if (const std::uint64_t gaps = uncountedIn(totalOf(byBox), measure); gaps > 0) {
        const bool hasBars = std::ranges::any_of(tints.bars, &QColor::isValid);
        tints.keys.emplace_back(uncountedColor,
                                counted(gaps, "node") + " not counted" + (hasBars ? "; a bar shows the rest" : ""));
    }
    return tints;
}

}  // namespace

Tinter heatOf(FindingsPtr findings, Measure measure) {
    return [findings = std::move(findings), measure](const Scene& scene) -> TintsPtr {
        if (scene.model != findings->model || !findings->isComplete()) {
            return nullptr;
        }
        return std::make_shared<const Tints>(heatTints(scene, findings->costs[indexOf(scene.graphId)], measure));
    };
}

}  // namespace netloupe
