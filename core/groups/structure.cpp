#include "core/groups/structure.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/analysis/hashing.h"

namespace netloupe::groups {
namespace {

/// For each position, the next one at which the same three outlines follow.
std::vector<std::size_t> nextOccurrences(std::span<const std::size_t> outlines) {
    std::vector<std::size_t> next(outlines.size(), SIZE_MAX);
    std::unordered_map<std::size_t, std::size_t> latest;
    for (std::size_t i = outlines.size(); i-- > 2;) {
        const auto entry =
            latest.try_emplace(mixIn(mixIn(outlines[i - 2], outlines[i - 1] + 1), outlines[i] + 2), SIZE_MAX).first;
        next[i - 2] = std::exchange(entry->second, i - 2);
    }
    return next;
}

}  // namespace

Structure::Structure(const FlowFacts& facts) : facts_(facts), scratch_(facts.graph.nodes.size()) {}

std::size_t Structure::outlineOf(NodeId node) const {
    return std::hash<std::string>()(facts_.graph[node].shownType());
}

std::size_t Structure::signatureOf(const Item& item) {
    std::vector<NodeId> nodes;
    item.collectNodes(nodes);
    std::erase_if(nodes, [&](NodeId node) { return facts_.classes[indexOf(node)] != NodeClass::Live; });
    // Each node's hash covers all that leads to it within the item, so the sum does not depend on their order.
    std::size_t signature = 0;
    for (const NodeId id : nodes) {
        std::size_t hash = outlineOf(id);
        bool onlyPrepares =
            facts_.graph[id].category == Category::Shaping || facts_.graph[id].category == Category::Data;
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
        signature += scratch_[indexOf(id)] = onlyPrepares ? 0 : hash;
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

std::vector<Repetition> findRepetitions(std::span<const std::size_t> outlines,
                                        std::span<const std::size_t> seamWidths) {
    constexpr int periodsTried = 24;
    constexpr std::size_t shortestPeriod = 3;
    const std::vector<std::size_t> next = nextOccurrences(outlines);
    std::vector<Repetition> found;
    // Nearly repeating input could make every start compare a long way.
    std::size_t comparisonsLeft = 400 * outlines.size();
    for (std::size_t start = 0; start < outlines.size() && comparisonsLeft > 0; ++start) {
        std::size_t period = 0;
        std::size_t length = 0;
        std::size_t again = next[start];
        for (int tried = 0; tried < periodsTried && again != SIZE_MAX; ++tried, again = next[again]) {
            const std::size_t matched = std::ranges::mismatch(outlines.subspan(again), outlines.subspan(start)).in1 -
                                        outlines.subspan(again).begin();
            comparisonsLeft -= std::min(comparisonsLeft, matched);
            if (const std::size_t distance = again - start;
                distance >= shortestPeriod && matched >= distance && matched + distance > length) {
                period = distance;
                length = matched + distance;
            }
        }
        if (period == 0) {
            continue;
        }
        // A narrower seam is worth the loss of one copy, if two remain.
        const std::size_t latest = std::min(period - 1, length - 2 * period);
        std::size_t shift = 0;
        for (std::size_t candidate = 1; candidate <= latest; ++candidate) {
            shift = seamWidths[start + candidate + period] < seamWidths[start + shift + period] ? candidate : shift;
        }
        found.push_back({start + shift, period, (length - shift) / period});
        start += shift + period * found.back().count - 1;
    }
    return found;
}

}  // namespace netloupe::groups
