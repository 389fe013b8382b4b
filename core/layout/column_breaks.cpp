#include "core/layout/column_breaks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace netloupe::layout {
namespace {

/// What fits a picture of this many pixels can be read as it is, and is not worth cutting.
constexpr double smallPicture = 1280.0 * 720;
/// Of a column that is all but empty. Among equal plans, it picks the one with even columns.
constexpr double shortColumnCost = 400;

struct ColumnPlan {
    std::vector<double> breaks;
    double width = 0;
    double height = 0;
    double leastHeight = std::numeric_limits<double>::infinity();
    double cutCost = 0;
};

Stretch joinedStretch(std::span<const Stretch> run) {
    Stretch whole = run.back();
    whole.top = run.front().top;
    whole.roomAbove = run.front().roomAbove;
    whole.left = std::ranges::min(run, {}, &Stretch::left).left;
    whole.right = std::ranges::max(run, {}, &Stretch::right).right;
    return whole;
}

double columnHeight(const Stretch& first, const Stretch& last) {
    return first.roomAbove + last.bottom - first.top + last.roomBelow;
}

/// Planning takes the square of the stretches in a column, so only the best cut in each `grain` is kept.
std::vector<Stretch> thinned(std::span<const Stretch> stretches, double grain) {
    std::vector<Stretch> kept;
    while (!stretches.empty()) {
        const double top = stretches.front().top;
        std::size_t best = 0;
        for (std::size_t i = 1; i < stretches.size(); ++i) {
            const bool isTooShort = stretches[best].bottom < top + grain;
            if (!isTooShort && stretches[i].bottom > top + 2 * grain) {
                break;
            }
            if (isTooShort || stretches[i].cutCost < stretches[best].cutCost) {
                best = i;
            }
        }
        kept.push_back(joinedStretch(stretches.first(best + 1)));
        stretches = stretches.subspan(best + 1);
    }
    return kept;
}

/// The narrowest columns with the cheapest cuts. Only a column of one stretch can be higher than `limit`.
ColumnPlan planColumns(std::span<const Stretch> stretches, double limit) {
    std::vector<double> costBefore(stretches.size() + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> columnStart(stretches.size() + 1);
    costBefore[0] = 0;
    for (std::size_t end = 1; end <= stretches.size(); ++end) {
        const Stretch& last = stretches[end - 1];
        double left = last.left;
        double right = last.right;
        for (std::size_t start = end; start-- > 0;) {
            const double height = columnHeight(stretches[start], last);
            if (height > limit && start + 1 < end) {
                break;
            }
            left = std::min(left, stretches[start].left);
            right = std::max(right, stretches[start].right);
            const double emptiness = std::max(1 - height / limit, 0.0);
            const double cost =
                costBefore[start] + right - left + gutter + last.cutCost + shortColumnCost * emptiness * emptiness;
            if (cost < costBefore[end]) {
                costBefore[end] = cost;
                columnStart[end] = start;
            }
        }
    }
    ColumnPlan plan;
    for (std::size_t end = stretches.size(); end > 0; end = columnStart[end]) {
        const Stretch column = joinedStretch(stretches.first(end).subspan(columnStart[end]));
        plan.width += column.right - column.left + gutter;
        plan.height = std::max(plan.height, columnHeight(column, column));
        plan.leastHeight = std::min(plan.leastHeight, columnHeight(column, column));
        plan.cutCost += column.cutCost;
        if (columnStart[end] > 0) {
            plan.breaks.push_back(column.top);
        }
    }
    std::ranges::reverse(plan.breaks);
    return plan;
}

}  // namespace

std::vector<double> chooseColumnBreaks(std::span<const Stretch> stretches, double widthPerHeight) {
    const double lowest = std::sqrt(smallPicture / widthPerHeight);
    if (stretches.empty() || columnHeight(stretches.front(), stretches.back()) <= lowest) {
        return {};
    }
    double area = 0;
    for (const Stretch& stretch : stretches) {
        area += (stretch.right - stretch.left + gutter) * (stretch.bottom - stretch.top);
    }
    constexpr double cutsInColumn = 100;
    const std::vector<Stretch> few = thinned(stretches, std::sqrt(area / widthPerHeight) / cutsInColumn);

    // Higher columns are fewer. The best height is near the one at which they just fill the width.
    constexpr double step = 1.02;
    const auto isTooLow = [&](double limit) { return planColumns(few, limit).width > limit * widthPerHeight; };
    double fitting = std::max(lowest, std::sqrt(area / widthPerHeight));
    while (isTooLow(fitting)) {
        fitting *= step * step;
    }
    const auto badness = [&](const ColumnPlan& plan) {
        const double pictureHeight = std::max({plan.height, plan.width / widthPerHeight, lowest});
        const double emptiness = 1 - plan.leastHeight / plan.height;
        const double flaws = plan.cutCost + shortColumnCost * emptiness * emptiness * 2;
        return pictureHeight * (1 + flaws / plan.width / 2);
    };
    ColumnPlan best = planColumns(few, fitting);
    for (int steps = -8; steps <= 12; ++steps) {
        ColumnPlan plan = planColumns(few, fitting * std::pow(step, steps));
        if (badness(plan) < badness(best)) {
            best = std::move(plan);
        }
    }
    return best.breaks;
}

}  // namespace netloupe::layout
