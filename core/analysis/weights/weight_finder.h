#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/analysis/shapes/shapes.h"
#include "core/analysis/weights/logical_weight.h"
#include "core/analysis/weights/site.h"
#include "core/model/progress.h"

namespace netloupe {

namespace weights {
class Derivation;
}

/// Finds the logical weights of a model, which must outlive it. It reads only small constants, and the scales of a
/// tensor that has several. One thread uses it, and it throws only Cancelled.
class WeightFinder {
public:
    /// Without `shapes`, it infers them if it comes to need them.
    explicit WeightFinder(const Model& model, std::stop_token stop = {}, ShapesPtr shapes = {});
    WeightFinder(const WeightFinder&) = delete;
    WeightFinder& operator=(const WeightFinder&) = delete;

    /// What that input of the node is to its operator. Nothing unless it comes from one stored tensor. The table of a
    /// lookup has the real numbers that its entries get afterwards.
    std::optional<LogicalWeight> weightAt(const Place& node, std::size_t position);

    /// The different real numbers that the model makes of a stored value, in the order of the file. Empty if all its
    /// uses take it as it is.
    std::vector<Reading> readingsOf(const Place& value);
    /// The same over all the values that hold the tensor.
    std::vector<Reading> readingsOf(const Tensor& stored);

private:
    std::optional<weights::Derivation> derive(Place value, const weights::Surroundings& surroundings);
    weights::Derivation startAt(const Place& stored);
    TensorPtr constantAt(const Place& value);
    const ValueType& inferredTypeOf(const Value& value);

    void collectReadings(const Place& stored, std::vector<Reading>& found);
    void followValue(const weights::Derivation& derivation, const Place& value, std::vector<Reading>& found);
    void followInto(weights::Derivation derivation, const weights::Site& site, std::vector<Reading>& found);
    void indexValues();

    const Model& model_;
    std::stop_token stop_;
    ShapesPtr shapes_;
    /// A scale may itself be cast or dequantised, but then its own scales must be stored.
    weights::Surroundings forScales_;
    weights::Surroundings forWeights_;

    std::unordered_map<const Value*, bool> carriesScales_;
    bool isIndexed_ = false;
    std::unordered_map<const Tensor*, std::vector<Place>> holders_;
    /// By definition: the values of subgraphs that stand for it.
    std::unordered_map<const Value*, std::vector<Place>> captures_;
};

/// Whether the node's result can be the same weight as its data, so that its real use comes later.
bool mayPassWeightOn(const Node& node);

}  // namespace netloupe
