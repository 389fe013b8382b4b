#pragma once

#include <map>

#include "core/analysis/diff/rearrangement.h"
#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// A graph of the first model, and one of the second.
using GraphPair = std::array<GraphId, 2>;

/// Which nodes and values of two graphs stand for each other. Index 0 of each array is about the first graph.
struct GraphMatch {
    GraphPair graphs{};
    /// The partner in the other graph, or noNode and noValue.
    std::array<std::vector<NodeId>, 2> nodes;
    std::array<std::vector<ValueId>, 2> values;
    /// The outputs that take the same place, whatever computes them.
    std::vector<std::array<ValueId, 2>> outputs;
    /// By value of the first graph, for tensors that were paired by their numbers.
    std::map<ValueId, Rearrangement> rearrangements;
};

struct ModelMatch {
    /// An enclosing graph comes before its subgraphs.
    std::vector<GraphMatch> graphs;

    /// What stands, in the other model, for a place of the model on that side.
    std::optional<Place> partnerOf(const Place& place, std::size_t side) const;
    const GraphMatch* find(GraphId graph, std::size_t side) const;

    /// By side and graph, a position in `graphs`.
    std::array<std::vector<std::optional<std::size_t>>, 2> positions;
};

/// Matches nodes by unique name and then by structure. Names are set aside where structure alone leaves fewer
/// differences, as when an exporter has numbered them anew.
/// `chosen` are matched with each other, whatever their names and places.
ModelMatch matchModels(const Model& first, const Model& second, const Progress& progress = {},
                       std::optional<GraphPair> chosen = {});

}  // namespace netloupe
