#include "core/groups/item.h"

namespace netloupe::groups {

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
