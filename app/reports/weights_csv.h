#pragma once

#include <ostream>

#include "core/analysis/weight_list.h"

namespace netloupe {

/// The table of weights, with exact numbers. Names that a spreadsheet would take for formulas get an apostrophe.
void writeWeightsCsv(std::ostream& out, std::span<const WeightEntry> weights);

}  // namespace netloupe
