#pragma once

#include "core/model/tensor.h"

namespace netloupe::pytorch {

/// PyTorch negates and conjugates lazily, and saves the old elements with these flags.
struct PendingSigns {
    bool isNegated = false;
    bool isConjugated = false;
};

/// The same tensor if nothing is pending.
TensorPtr withSignsApplied(const TensorPtr& stored, PendingSigns signs);

}  // namespace netloupe::pytorch
