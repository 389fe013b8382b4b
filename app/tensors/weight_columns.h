#pragma once

#include <span>

#include "app/widgets/sorted_table.h"
#include "core/analysis/weight_list.h"

namespace netloupe {

/// Their cells come from `weights`, which must outlive them.
std::vector<SortedTable::Column> weightColumns(const std::vector<WeightEntry>& weights);

/// The positions of those that match all words: each a part of the name, dtype, shape or flags, or a comparison such as
/// "max>5".
std::vector<std::size_t> filterWeights(std::span<const WeightEntry> weights, const QString& filter);

/// With exact numbers. Names that a spreadsheet would take for formulas get an apostrophe.
std::string weightsAsCsv(std::span<const WeightEntry> weights);

}  // namespace netloupe
