#pragma once

#include <ostream>

#include "core/groups/cost_rows.h"

namespace netloupe {

/// With exact numbers. A figure that is not known in full is left empty.
void writeCostsCsv(std::ostream& out, std::span<const CostRow> rows, const Cost& total);

}  // namespace netloupe
