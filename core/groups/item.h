#pragma once

#include "core/model/model.h"

namespace netloupe::groups {

/// A node, or a group while it is being made.
struct Item {
    NodeId node = noNode;
    std::string name;
    std::vector<Item> parts;
    std::size_t repeats = 0;

    bool isGroup() const { return node == noNode; }
    bool holdsMoreThan(std::size_t count) const;
    /// In the order of the flow.
    void collectNodes(std::vector<NodeId>& nodes) const;
};

}  // namespace netloupe::groups
