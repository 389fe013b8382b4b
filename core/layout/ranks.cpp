#include "core/layout/ranks.h"

#include <algorithm>
#include <limits>

#include "core/layout/branches.h"
#include "core/layout/main_path.h"

namespace netloupe::layout {
namespace {

Buckets linksBy(const RankedGraph& graph, Index RankedLink::*end) {
    return {countOf(graph.boxes), countOf(graph.links),
            [&](Index link) { return graph.links[link].way == Way::Loop ? noIndex : graph.links[link].*end; }};
}

/// Depth-first from `roots` along the links in `next`, towards their `far` end. Returns the boxes in post-order.
template <class OnCycle>
std::vector<Index> postOrder(const RankedGraph& graph, const std::vector<Index>& roots, const Buckets& next,
                             Index RankedLink::*far, OnCycle onCycle) {
    enum class Mark : std::uint8_t { New, OnPath, Done };
    std::vector<Mark> marks(graph.boxes.size(), Mark::New);
    std::vector<Index> order;
    std::vector<std::pair<Index, Index>> path;
    const auto enter = [&](Index box) {
        if (marks[box] == Mark::New) {
            marks[box] = Mark::OnPath;
            path.emplace_back(box, 0);
        }
    };
    for (const Index root : roots) {
        enter(root);
        while (!path.empty()) {
            const Index box = path.back().first;
            if (const Index position = path.back().second++; position < next[box].size()) {
                const Index link = next[box][position];
                if (marks[graph.links[link].*far] == Mark::OnPath) {
                    onCycle(link);
                }
                enter(graph.links[link].*far);
            } else {
                marks[box] = Mark::Done;
                order.push_back(box);
                path.pop_back();
            }
        }
    }
    return order;
}

std::vector<Index> allBoxes(const RankedGraph& graph) {
    std::vector<Index> boxes(graph.boxes.size());
    std::iota(boxes.begin(), boxes.end(), 0);
    return boxes;
}

/// Turns round the links that close a cycle, and returns the boxes with every consumer before its producers.
std::vector<Index> breakCycles(RankedGraph& graph) {
    const Buckets incoming = linksBy(graph, &RankedLink::to);
    std::vector<Index> roots = allBoxes(graph);
    std::stable_partition(roots.begin(), roots.end(), [&](Index box) { return incoming[box].empty(); });
    std::vector<Index> closing;
    std::vector<Index> order = postOrder(graph, roots, linksBy(graph, &RankedLink::from), &RankedLink::to,
                                         [&](Index link) { closing.push_back(link); });
    for (const Index index : closing) {
        RankedLink& link = graph.links[index];
        std::swap(link.from, link.to);
        std::swap(link.fromOffset, link.toOffset);
        link.reversed = true;
        link.net = graph.netCount++;
    }
    return order;
}

/// The deepest input comes first, so the numbers follow the trunk and take each side branch where it joins.
void assignOrder(RankedGraph& graph, Buckets incoming) {
    const auto depth = [&](Index box) { return graph.boxes[box].rank; };
    std::vector<Index> roots = allBoxes(graph);
    std::ranges::stable_sort(roots, std::greater(), depth);
    for (const Index box : roots) {
        if (incoming[box].size() > 1) {
            std::ranges::stable_sort(incoming[box], std::greater(),
                                     [&](Index link) { return depth(graph.links[link].from); });
        }
    }
    Index position = 0;
    for (const Index box : postOrder(graph, roots, incoming, &RankedLink::from, [](Index) {})) {
        graph.boxes[box].order = position++;
    }
}

void placeBelowProducers(RankedGraph& graph, Index box, const Buckets& incoming) {
    std::int32_t rank = 0;
    for (const Index link : incoming[box]) {
        rank = std::max(rank, graph.boxes[graph.links[link].from].rank + 1);
    }
    graph.boxes[box].rank = rank;
}

/// This puts a layer's side inputs within the layer. A consumer that ends there, such as a cache output, holds the box
/// back only if there is no other.
void sinkToFirstConsumer(RankedGraph& graph, Index box, const Buckets& outgoing) {
    constexpr std::int32_t unbounded = std::numeric_limits<std::int32_t>::max();
    std::int32_t firstSink = unbounded;
    std::int32_t firstOther = unbounded;
    for (const Index link : outgoing[box]) {
        const Index consumer = graph.links[link].to;
        std::int32_t& first = outgoing[consumer].empty() ? firstSink : firstOther;
        first = std::min(first, graph.boxes[consumer].rank);
    }
    if (!outgoing[box].empty()) {
        graph.boxes[box].rank = (firstOther != unbounded ? firstOther : firstSink) - 1;
    }
}

}  // namespace

void assignRanks(RankedGraph& graph, bool isOnePart) {
    const std::vector<Index> consumersFirst = breakCycles(graph);
    const std::vector<Index> producersFirst(consumersFirst.rbegin(), consumersFirst.rend());
    const Buckets incoming = linksBy(graph, &RankedLink::to);
    const Buckets outgoing = linksBy(graph, &RankedLink::from);
    const auto placeEnds = [&] {
        for (const Index box : consumersFirst) {
            if (outgoing[box].empty()) {
                placeBelowProducers(graph, box, incoming);
            }
        }
    };
    std::ranges::for_each(producersFirst, [&](Index box) { placeBelowProducers(graph, box, incoming); });
    assignOrder(graph, incoming);
    markMainPaths(graph, producersFirst, incoming, isOnePart);
    std::ranges::for_each(consumersFirst, [&](Index box) { sinkToFirstConsumer(graph, box, outgoing); });
    placeEnds();

    // Branches rise again, and take their own side inputs along.
    const auto branchRanks = ranksOfBranches(graph, producersFirst, incoming, outgoing);
    for (const Index box : consumersFirst) {
        if (branchRanks[box]) {
            graph.boxes[box].rank = *branchRanks[box];
        } else {
            sinkToFirstConsumer(graph, box, outgoing);
        }
    }
    placeEnds();
}

}  // namespace netloupe::layout
