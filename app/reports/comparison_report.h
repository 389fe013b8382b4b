#pragma once

#include <ostream>

#include "core/analysis/diff/comparison.h"

namespace netloupe {

void writeComparisonText(std::ostream& out, const Comparison& comparison);
/// docs/command-line.md describes it.
void writeComparisonJson(std::ostream& out, const Comparison& comparison);

}  // namespace netloupe
