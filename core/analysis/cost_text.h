#pragma once

#include "core/analysis/costs.h"
#include "core/text/display_text.h"

namespace netloupe {

/// Rounded, as "4.09 G" or "1.5 MiB".
std::string roundedAmount(double amount, Measure measure);
/// Counts exactly. "?" where nothing could be counted, and "≥" before a sum with gaps.
std::string amountText(const Cost& cost, Measure measure);
/// Nothing if the total is 0 or the cost has gaps. Where only the total has gaps, it is an upper bound.
std::optional<double> shareOf(const Cost& cost, const Cost& total, Measure measure);

/// "12.5%", with "≤" before a bound. Empty for nothing.
std::string shareText(const Cost& cost, const Cost& total, Measure measure);

/// The totals that need shapes, each with its label and how many nodes it lacks. Empty without nodes.
LabelledTexts describeCost(const Cost& total);

}  // namespace netloupe
