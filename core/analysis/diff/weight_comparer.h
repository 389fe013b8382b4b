#pragma once

#include <map>

#include "core/analysis/diff/comparison.h"

namespace netloupe {

/// Compares the stored tensors of two models. It reads each pair once, however many nodes use it.
class WeightComparer {
public:
    /// It fills in the weights of `result`, which has its models and must outlive it.
    WeightComparer(Comparison& result, const Progress& progress);

    /// Both places must be of values that a tensor defines.
    void compare(Change& change, const std::string& label, const std::array<Place, 2>& places);

private:
    const Value& definitionAt(std::size_t side, const Place& place) const;
    TensorDifference measure(const std::array<Place, 2>& places);

    Comparison& result_;
    const Progress& progress_;
    /// Of the first model: all, and those that have been read.
    std::uint64_t elements_;
    std::uint64_t elementsRead_ = 0;
    std::map<std::pair<const Tensor*, const Tensor*>, TensorDifference> differences_;
};

}  // namespace netloupe
