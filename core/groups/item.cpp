#include "core/groups/item.h"

#include "core/groups/numbered_names.h"

namespace netloupe::groups {

Item Item::groupOf(std::span<Item> parts) {
    const auto isNamedGroup = [](const Item& item) { return item.isGroup() && !item.name.empty(); };
    const bool isRange = isNamedGroup(parts.front()) && isNamedGroup(parts.back()) &&
                         baseName(parts.front().name) != baseName(parts.back().name);
    return {.name = isRange ? rangeName(parts.front().name, parts.back().name) : "",
            .parts = {std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end())}};
}

void Item::collectNodes(std::vector<NodeId>& nodes) const {
    if (!isGroup()) {
        nodes.push_back(node);
    }
    for (const Item& part : parts) {
        part.collectNodes(nodes);
    }
}

bool Item::holdsMoreThan(std::size_t count) const {
    std::vector<NodeId> nodes;
    collectNodes(nodes);
    return nodes.size() > count;
}

}  // namespace netloupe::groups
