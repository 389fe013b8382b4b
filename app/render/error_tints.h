#pragma once

#include "app/render/tints.h"

namespace netloupe {

struct Comparison;
struct LayerComparison;

// Each is for the model on that side.

/// By the SQNR of each layer's worst weight. A group shows its worst layer.
Tinter weightErrorTints(const LayerComparison& comparison, std::size_t side);

/// The same by the SQNR of what each layer gave.
Tinter activationErrorTints(const LayerComparison& comparison, std::size_t side);

/// By how far the weights in each box have moved, as a share of their size.
Tinter driftTints(const Comparison& comparison, std::size_t side);

}  // namespace netloupe
