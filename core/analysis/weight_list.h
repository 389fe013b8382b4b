#pragma once

#include "core/model/model.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/statistics.h"
#include "core/tensor/trial_quantization.h"

namespace netloupe {

/// A stored tensor, and what a scan has found in it.
struct WeightEntry : NamedTensor {
    Place place;
    std::optional<Statistics> statistics;
    /// Why the scan found no statistics, or only those of what is stored.
    std::string problem;
    /// A scan gives a tensor an entry for each way in which the model reads it.
    std::size_t readingCount = 0;
    /// In dB, if it was tried how well the tensor would quantise.
    std::optional<double> trialSignalToNoise;

    /// It repeats the tensor of the entry before it.
    bool isFurtherReading() const { return reading > 1; }

    /// Such as "NaN, infinite" or "all zero"; empty if nothing is amiss.
    std::string flags() const;
};

/// Those of all graphs, each once.
std::vector<WeightEntry> listWeights(const Model& model);

/// Finds the statistics of the real values. A tensor that cannot be read does not stop the rest.
void scanWeights(const Model& model, std::vector<WeightEntry>& weights, const Progress& progress);

/// Tries the weights of products and lookups or, in a file without nodes, all matrices with their rows as channels.
void tryQuantizing(const Model& model, std::vector<WeightEntry>& weights, QuantizationTrial trial,
                   const Progress& progress);

/// Calls `visit` with each entry and a progress that covers that entry's share of all the elements.
void forEachWeight(std::span<WeightEntry> weights, const Progress& progress,
                   const std::function<void(WeightEntry&, const Progress&)>& visit);

}  // namespace netloupe
