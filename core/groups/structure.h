#pragma once

#include "core/groups/flow.h"
#include "core/groups/item.h"

namespace netloupe::groups {

/// Compares stretches of a graph by what they compute.
class Structure {
public:
    explicit Structure(const FlowFacts& facts);

    /// Equal for nodes of the same type, and for layers of the same parts.
    std::size_t typeHashOf(NodeId unit) const;
    /// What must be equal for units to repeat. A few layers tell little apart, so their weights' shapes count too.
    std::size_t outlineOf(NodeId unit) const {
        return facts_.layers != nullptr ? ownHashes_[indexOf(unit)] : typeHashOf(unit);
    }

    /// Equal for items with the same operators, wiring and shapes of weights. Constants, shape arithmetic and mere
    /// rearranging of the inputs are left out, since exporters do that in the first block and share it with the rest.
    /// 0 if nothing else is there.
    std::size_t signatureOf(const Item& item);
    /// How many of the items' nodes have a consumer beyond the start of each item.
    std::vector<std::size_t> seamWidths(std::span<const Item> items);

private:
    std::size_t hashOfNode(NodeId node) const;
    bool mayOnlyPrepare(NodeId unit) const;

    const FlowFacts& facts_;
    std::vector<std::size_t> scratch_;
    /// By unit: of its type and the shapes of its weights.
    std::vector<std::size_t> ownHashes_;
};

}  // namespace netloupe::groups
