#pragma once

#include <span>
#include <string_view>

#include "core/model/model.h"

namespace netloupe::groups {

/// A node, or a group while it is being made.
struct Item {
    NodeId node = noNode;
    /// Empty if no scope has given it one.
    std::string name;
    std::vector<Item> parts;
    std::size_t repeats = 0;
    std::string_view moduleClass;

    /// Takes the parts away. It is named for its first and last if those are named groups.
    static Item groupOf(std::span<Item> parts);

    bool isGroup() const { return node == noNode; }
    std::size_t nodeCountUpTo(std::size_t most) const;
    bool holdsMoreThan(std::size_t count) const { return nodeCountUpTo(count + 1) > count; }
    /// In the order of the flow.
    void collectNodes(std::vector<NodeId>& nodes) const;
};

}  // namespace netloupe::groups
