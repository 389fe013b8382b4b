#pragma once

#include "core/analysis/weight_list.h"
#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Writes the file whole or not at all. Throws Error or Cancelled.
void saveTensor(const Tensor& tensor, const std::string& path, const Progress& progress);

/// Those that have data, as they are stored. A repeated name gets a number.
void saveWeights(std::vector<WeightEntry> weights, const std::string& path, const Progress& progress);

}  // namespace netloupe
