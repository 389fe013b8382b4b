#pragma once

#include "core/analysis/weight_list.h"

namespace netloupe {

/// The positions of those that match all words: each a part of the name, dtype, shape or flags, or a comparison such as
/// "max>5".
std::vector<std::size_t> filterWeights(std::span<const WeightEntry> weights, std::string_view filter);

}  // namespace netloupe
