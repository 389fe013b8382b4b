#pragma once

#include "app/window/widgets/sorted_table.h"
#include "core/analysis/weight_list.h"

namespace netloupe {

/// Their cells come from `weights`, which must outlive them.
std::vector<SortedTable::Column> weightTableColumns(const std::vector<WeightEntry>& weights);

}  // namespace netloupe
