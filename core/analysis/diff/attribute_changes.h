#pragma once

#include "core/analysis/diff/comparison.h"

namespace netloupe {

/// Notes how the attributes of the change's two nodes differ. One that a node leaves out has the default of that node's
/// version of the operator, or of its function. What cannot be read joins the comparison's gaps.
void noteAttributeChanges(Change& change, Comparison& comparison, const Progress& progress);

}  // namespace netloupe
