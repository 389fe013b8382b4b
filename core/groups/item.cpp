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

std::size_t Item::nodeCountUpTo(std::size_t most) const {
    std::size_t count = isGroup() ? 0 : 1;
    for (auto part = parts.begin(); part != parts.end() && count < most; ++part) {
        count += part->nodeCountUpTo(most - count);
    }
    return count;
}

}  // namespace netloupe::groups
