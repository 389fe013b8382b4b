#pragma once

#include "core/model/graph.h"

namespace netloupe::architecture {

/// Finds the real numbers of weights that GPTQ, AWQ or FP8 quantisation has spread over several tensors. `settings` is
/// the quantization_config, which may be empty.
void explainPackedWeights(Graph& weights, const Attributes& settings);

}  // namespace netloupe::architecture
