#pragma once

#include <map>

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
    /// For some of its inputs and outputs.
    std::map<ValueId, std::string> newNames;
};

/// All that `to` needs, or without it the graph's outputs, back to `from`. Whatever else it needs from outside follows
/// `from` among the inputs. Throws Error if one of `from` does not lead to `to`.
Part partBetween(const Model& model, GraphId graph, const std::vector<ValueId>& from, const std::vector<ValueId>& to);

/// Takes "OLD=NEW", where OLD is an input or output of the part, by name or as @INDEX. Throws Error.
void renameInPart(Part& part, const Graph& graph, std::string_view change);

/// The chosen nodes, with those that compute their constants. Throws Error if they have no result.
Part partOf(const Model& model, GraphId id, const std::vector<bool>& chosen);

}  // namespace netloupe
