#pragma once

#include "core/diagram/diagram.h"

namespace netloupe {

struct GraphSurvey;

/// Why a node has no card of its own.
enum class Fold : std::uint8_t {
    None,
    /// The part of the graph on show does not have it.
    Omitted,
    /// These three are a row of the cards that use their results.
    Stored,
    Constant,
    ShapeArithmetic,
    /// One of a pair that quantises and dequantises: a mark on the card before it.
    Requantization,
};

/// By node. `shown` is null for the whole graph.
std::vector<Fold> chooseFolds(const Model& model, const GraphSurvey& survey, const ViewOptions& options,
                              const std::vector<bool>* shown);

/// The same where layers are drawn: all helpers fold.
std::vector<Fold> foldHelpers(const GraphSurvey& survey, const std::vector<bool>* shown);

/// Whether it is the first node of a folded pair that quantises and dequantises.
bool startsRequantization(const Graph& graph, const std::vector<Fold>& folds, NodeId node);

/// What a diagram has folded.
struct Folding {
    /// By node.
    std::vector<Fold> folds;
    /// By value that a card uses: a row stands for it.
    std::vector<bool> hasNoEdge;
};

}  // namespace netloupe
