#pragma once

#include "core/model/model.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/statistics.h"

namespace netloupe {

/// A stored tensor, and what a scan has found in it.
struct WeightEntry : NamedTensor {
    Place place;
    std::optional<Statistics> statistics;
    /// Why there are no statistics, if the scan failed.
    std::string problem;

    /// Such as "NaN, infinite" or "all zero"; empty if nothing is amiss.
    std::string flags() const;
};

/// Those of all graphs, each once.
std::vector<WeightEntry> listWeights(const Model& model);

/// Finds the statistics of the real values. A tensor that cannot be read does not stop the rest.
void scanWeights(std::vector<WeightEntry>& weights, const Progress& progress);

/// Calls `visit` with each entry and a progress that covers that entry's share of all the elements.
void forEachWeight(std::span<WeightEntry> weights, const Progress& progress,
                   const std::function<void(WeightEntry&, const Progress&)>& visit);

}  // namespace netloupe
