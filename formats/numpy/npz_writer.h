#pragma once

#include "formats/abilities.h"

namespace netloupe::numpy {

/// Passes a zip archive to `write`, with a `.npy` file for each weight that has data. Throws Error or Cancelled.
void writeNpz(std::vector<WeightEntry> weights, const ByteSink& write, const Progress& progress);

}  // namespace netloupe::numpy
