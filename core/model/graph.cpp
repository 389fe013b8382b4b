#include "core/model/graph.h"

#include <array>

#include "core/model/limits.h"

namespace netloupe {

std::string_view nameOf(GraphKind kind) {
    constexpr std::array names{"entry", "subgraph", "function"};
    return names[static_cast<std::size_t>(kind)];
}

NodeId Graph::add(Node node) {
    checkNodeCount(nodes.size() + 1);
    nodes.push_back(std::move(node));
    return idAt<NodeId>(nodes.size() - 1);
}

ValueId Graph::add(Value value) {
    checkValueCount(values.size() + 1);
    values.push_back(std::move(value));
    return idAt<ValueId>(values.size() - 1);
}

std::vector<bool> Graph::marksFor(std::span<const ValueId> listed) const {
    std::vector<bool> marks(values.size());
    for (const ValueId value : listed) {
        marks[indexOf(value)] = true;
    }
    return marks;
}

}  // namespace netloupe
