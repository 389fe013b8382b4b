#include "core/groups/structure.h"

#include <algorithm>
#include <numeric>

#include "core/model/hashing.h"

namespace netloupe::groups {

Structure::Structure(const FlowFacts& facts) : facts_(facts), scratch_(facts.graph.nodes.size()) {}

std::size_t Structure::typeHashOf(NodeId node) const {
    return std::hash<std::string>()(facts_.graph[node].shownType());
}

std::size_t Structure::signatureOf(const Item& item) {
    std::vector<NodeId> nodes;
    item.collectNodes(nodes);
    std::erase_if(nodes, [&](NodeId node) { return facts_.classes[indexOf(node)] != NodeClass::Live; });
    // Each node's hash covers all that leads to it within the item, so the sum does not depend on their order.
    std::size_t signature = 0;
    for (const NodeId id : nodes) {
        std::size_t hash = typeHashOf(id);
        bool onlyPrepares =
            facts_.graph[id].op->category == Category::Shaping || facts_.graph[id].op->category == Category::Data;
        facts_.graph[id].forEachInput([&](ValueId input) {
            const Value& value = facts_.graph[input];
            const std::size_t source = value.producer != noNode ? scratch_[indexOf(value.producer)] : 0;
            onlyPrepares = onlyPrepares && source == 0;
            hash = mixIn(hash, source);
            if (const TensorPtr& tensor = facts_.model.definitionOf(value).tensor;
                tensor && tensor->elementCount() > 8) {
                hash = std::accumulate(tensor->shape.begin(), tensor->shape.end(), hash, mixIn);
            }
        });
        scratch_[indexOf(id)] = onlyPrepares ? 0 : hash;
        signature += scratch_[indexOf(id)];
    }
    std::ranges::for_each(nodes, [&](NodeId node) { scratch_[indexOf(node)] = 0; });
    return signature;
}

std::vector<std::size_t> Structure::seamWidths(std::span<const Item> items) {
    std::vector<NodeId> nodes;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::size_t first = nodes.size();
        items[index].collectNodes(nodes);
        std::ranges::for_each(std::span(nodes).subspan(first),
                              [&](NodeId node) { scratch_[indexOf(node)] = index + 1; });
    }
    std::vector<std::size_t> widths(items.size() + 1);
    for (const NodeId node : nodes) {
        const std::size_t own = scratch_[indexOf(node)];
        std::size_t last = own;
        for (const ValueId output : facts_.graph[node].outputs) {
            if (output == noValue) {
                continue;
            }
            for (const NodeId consumer : facts_.graph[output].consumers) {
                last = std::max(last, scratch_[indexOf(consumer)]);
            }
        }
        ++widths[own];
        --widths[last];
    }
    std::ranges::for_each(nodes, [&](NodeId node) { scratch_[indexOf(node)] = 0; });
    std::partial_sum(widths.begin(), widths.end(), widths.begin());
    return widths;
}

}  // namespace netloupe::groups
