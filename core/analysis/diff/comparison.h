#pragma once

#include "core/analysis/diff/matching.h"
#include "core/analysis/diff/tensor_difference.h"

namespace netloupe {

/// A node, or a value that is an input, an output or a weight of no node, that differs between two models.
struct Change {
    /// In the first model and in the second. What was added lacks the first, and what was removed the second.
    std::array<std::optional<Place>, 2> places;
    /// Of "type", "attributes", "inputs", "outputs", "dtypes", "shapes" and "weights".
    std::vector<std::string_view> what;
    /// For people, such as "strides: [1, 1] → [2, 2]".
    std::vector<std::string> details;

    std::size_t side() const { return places[1] ? 1 : 0; }
    const Place& place() const { return *places[side()]; }
    std::string_view verb() const { return !places[0] ? "added" : !places[1] ? "removed" : "changed"; }
};

struct WeightChange : TensorDifference {
    std::array<Place, 2> places;
    std::array<std::string, 2> names;
    /// The dtype, and how it is packed or quantised.
    std::array<std::string, 2> storage;

    std::string storageText() const { return storage[0] == storage[1] ? storage[0] : storage[0] + " → " + storage[1]; }
};

struct Comparison {
    std::array<ModelPtr, 2> models;
    ModelMatch match;
    /// Nodes in the order of the files, then values.
    std::vector<Change> changes;
    /// The pairs that differ in values or storage, or could not be read; those that moved most come first.
    std::vector<WeightChange> weights;
    std::size_t equalWeights = 0;

    /// These are reported, and make no difference.
    std::size_t renamedNodes = 0;
    std::size_t renamedValues = 0;
    bool isReordered = false;
    std::vector<std::string> metadata;

    bool differs() const { return !changes.empty(); }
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
