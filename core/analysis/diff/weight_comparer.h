#pragma once

#include <array>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "core/analysis/diff/comparison.h"
#include "core/analysis/weights/weight_finder.h"

namespace netloupe {

/// Compares the logical weights of two models. It reads each pair once, however many nodes use it.
class WeightComparer {
public:
    using Places = std::array<Place, 2>;

    /// It fills in the weights of `result`, which has its models and must outlive it.
    WeightComparer(Comparison& result, const Progress& progress);

    /// Compares what the matched nodes take from stored tensors. It comes first, since the operator at the end of a
    /// chain says how to read a tensor, and a change is noted at the chain's start.
    void compareUses(const std::vector<Places>& nodes);
    /// Adds what that found for the change's nodes.
    void addNotes(Change& change) const;
    /// For two values that tensors define. A node's own results are left out if a use has spoken for them.
    void compareStored(Change& change, const std::string& label, const Places& values);

private:
    using Weights = std::array<LogicalWeight, 2>;

    const Model& model(std::size_t side) const { return *result_.models[side]; }
    const Value& valueAt(std::size_t side, const Place& place) const;
    const Node& nodeAt(std::size_t side, const Place& place) const { return model(side)[place.graph][place.node]; }

    void compareInputs(const Places& nodes);
    std::pair<Place, std::string> ownerOf(const Weights& weights, const Place& user, const std::string& label) const;
    /// Returns a position in `measurements_`.
    std::size_t measure(const Weights& weights);
    TensorDifference differenceBetween(const Weights& weights, const Progress& progress) const;
    double shareRead() const;
    void note(Change& change, const std::string& label, const WeightChange& weight) const;

    Comparison& result_;
    const Progress& progress_;
    std::array<WeightFinder, 2> finders_;
    /// Of the first model: all, and those that have been read.
    std::uint64_t elements_;
    std::uint64_t elementsRead_ = 0;

    std::vector<WeightChange> measurements_;
    std::map<std::tuple<const Tensor*, const Tensor*, std::uint64_t>, std::size_t> measurementsByKey_;
    std::set<std::pair<const Value*, const Value*>> comparedValues_;
    /// By side: each node that a compared weight has passed, with the value that holds that weight.
    std::array<std::set<std::pair<const Node*, const Value*>>, 2> passedSteps_;
    /// By node of the first model, and by measurement: the label.
    std::map<const Node*, std::map<std::size_t, std::string>> notes_;
};

}  // namespace netloupe
