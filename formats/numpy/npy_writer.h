#pragma once

#include "formats/abilities.h"

namespace netloupe::numpy {

/// Passes a NumPy `.npy` file to `write`, piece by piece. Types that NumPy lacks are widened without loss: small
/// floats to float32 and small integers to 8 bits. Strings are written as bytes. Throws Error or Cancelled.
void writeNpy(const Tensor& tensor, const ByteSink& write, const Progress& progress = {});

}  // namespace netloupe::numpy
