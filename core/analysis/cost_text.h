#pragma once

#include "core/analysis/costs.h"
#include "core/text/display_text.h"

namespace netloupe {

/// Rounded, as "4.09 G" or "1.5 MiB".
std::string roundedAmount(double amount, Measure measure);
/// Counts exactly. "?" where nothing could be counted, and "≥" before a sum with gaps.
std::string amountText(const Cost& cost, Measure measure);
/// The totals that need shapes, each with its label and how many nodes it lacks. Empty without nodes.
LabelledTexts describeCost(const Cost& total);

}  // namespace netloupe
