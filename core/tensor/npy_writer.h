#pragma once

#include "core/tensor/elements.h"

namespace netloupe {

/// Passes a NumPy `.npy` file to `write`, piece by piece. Types that NumPy lacks are widened without loss: small
/// floats to float32 and small integers to 8 bits. Strings are written as bytes. Throws Error or Cancelled.
void writeNpy(const Tensor& tensor, const std::function<void(std::span<const std::byte>)>& write,
              const Progress& progress = {});

}  // namespace netloupe
