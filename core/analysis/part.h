#pragma once

#include "core/model/model.h"

namespace netloupe {

/// Some nodes of a graph that can run by themselves.
struct Part {
    GraphId graph = mainGraph;
    /// Producers come first.
    std::vector<NodeId> nodes;
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    /// The stored tensors that it uses and that none of its nodes holds.
    std::vector<ValueId> constants;
};

/// All that `to` needs, or without it the graph's outputs, back to `from`. Whatever else it needs from outside follows
/// `from` among the inputs. Throws Error if one of `from` does not lead to `to`.
Part partBetween(const Model& model, GraphId graph, const std::vector<ValueId>& from, const std::vector<ValueId>& to);

/// The chosen nodes, with those that compute their constants. Throws Error if they have no result.
Part partOf(const Model& model, GraphId id, const std::vector<bool>& chosen);

}  // namespace netloupe
