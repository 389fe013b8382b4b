#pragma once

#include "app/render/tints.h"
#include "core/analysis/diff/comparison.h"

namespace netloupe {

/// Marks what was added, removed and changed, in the model on that side. A group or a node with subgraphs shows what
/// has happened within it.
Tinter changeTints(const Comparison& comparison, std::size_t side);

}  // namespace netloupe
