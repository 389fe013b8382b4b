#pragma once

#include "core/analysis/costs.h"

namespace netloupe {

/// Adds parameters and weight bytes. Within each graph a tensor counts once, for its first user, so that sums over the
/// graph's members are true. What only a subgraph or a function stores counts for the first node that runs it.
void chargeWeights(const Model& model, Costs& costs);

}  // namespace netloupe
