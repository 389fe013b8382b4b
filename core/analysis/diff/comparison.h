#pragma once

#include "core/analysis/diff/change.h"
#include "core/analysis/diff/matching.h"
#include "core/analysis/diff/tensor_difference.h"

namespace netloupe {

struct WeightChange : TensorDifference {
    std::array<Place, 2> places;
    std::array<std::string, 2> names;
    /// The dtype, and how it is packed or quantised.
    std::array<std::string, 2> storage;

    std::string storageText() const { return storage[0] == storage[1] ? storage[0] : storage[0] + " → " + storage[1]; }
};

struct WeightDrift {
    /// A tensor without a partner has one, and is unmeasured.
    std::array<std::optional<Place>, 2> places;
    Drift drift;
};

/// The tensors whose names differ only in their last step.
struct ModuleDrift : WeightDrift {
    std::string name;
};

struct Comparison {
    std::array<ModelPtr, 2> models;
    ModelMatch match;
    /// Nodes in the order of the files, then values.
    std::vector<Change> changes;
    /// The pairs that differ in values or storage, or could not be compared; those that moved most come first.
    std::vector<WeightChange> weights;
    std::size_t equalWeights = 0;
    /// Of all pairs of real numbers, equal or not.
    std::vector<WeightDrift> drifts;
    /// What else could not be read, for people.
    std::vector<std::string> gaps;

    /// These are reported, and make no difference.
    std::size_t renamedNodes = 0;
    std::size_t renamedValues = 0;
    bool isReordered = false;
    std::vector<std::string> metadata;

    bool differs() const { return !changes.empty(); }
    std::size_t uncomparedWeights() const;
    /// Otherwise the models may differ in more than is listed.
    bool isComplete() const { return gaps.empty() && uncomparedWeights() == 0; }
    /// By the names in the first model, and in its order.
    std::vector<ModuleDrift> driftByModule() const;
    /// Such as "2 added, 1 changed".
    std::string summary() const;
    /// Lines about what makes no difference.
    std::vector<std::string> notes() const;
    /// The name and the type of what has changed.
    std::pair<std::string, std::string> titleOf(const Change& change) const;
};

/// With `only`, it compares those two graphs, with their subgraphs and the functions that they call.
Comparison compareModels(const ModelPtr& first, const ModelPtr& second, const Progress& progress = {},
                         std::optional<GraphPair> only = {});

}  // namespace netloupe
