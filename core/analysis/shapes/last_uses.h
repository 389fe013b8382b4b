#pragma once

#include <span>
#include <vector>

#include "core/model/model.h"

namespace netloupe::shapes {

/// Tells after which node nothing more can be learned of a value, or be needed of it.
class LastUses {
public:
    explicit LastUses(const Model& model);

    /// By value, for the nodes in this order. noNode stands for "not before the end". Empty if a node can run the
    /// graph, and so run it again.
    std::vector<NodeId> of(GraphId id, std::span<const NodeId> order) const;

private:
    const Model& model_;
    /// By graph.
    std::vector<bool> isRunByNode_;
    std::vector<std::vector<ValueId>> captured_;
};

}  // namespace netloupe::shapes
