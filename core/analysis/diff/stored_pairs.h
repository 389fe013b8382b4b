#pragma once

#include "core/analysis/diff/matching.h"

namespace netloupe {

/// Pairs the stored tensors that no node has paired: by name, by name without a prefix, and by content. Where one graph
/// has only weights, it then pairs what a converter may have rounded or rearranged.
void pairStoredTensors(const std::array<const Model*, 2>& models, GraphMatch& match, const Progress& progress);

}  // namespace netloupe
