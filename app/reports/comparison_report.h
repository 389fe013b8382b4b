#pragma once

#include <ostream>

#include "core/analysis/diff/comparison.h"

namespace netloupe {

struct LayerComparison;

/// What `diff` says. `layers` is null for files of weights alone.
void writeComparisonText(std::ostream& out, const Comparison& comparison, const LayerComparison* layers);
/// docs/command-line.md describes it.
void writeComparisonJson(std::ostream& out, const Comparison& comparison, const LayerComparison* layers,
                         bool byChannel);

}  // namespace netloupe
