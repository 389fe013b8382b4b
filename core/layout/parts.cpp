#include "core/layout/parts.h"

#include <algorithm>
#include <numeric>

namespace netloupe::layout {

std::vector<Index> findParts(const RankedGraph& graph) {
    std::vector<Index> leader(graph.boxes.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](Index box) {
        while (leader[box] != box) {
            leader[box] = leader[leader[box]];
            box = leader[box];
        }
        return box;
    };
    for (const RankedLink& link : graph.links) {
        if (link.way == Way::Near) {
            const Index first = find(link.from);
            const Index second = find(link.to);
            leader[std::max(first, second)] = std::min(first, second);
        }
    }
    for (Index box = 0; box < leader.size(); ++box) {
        leader[box] = find(box);
    }
    return leader;
}

void separateParts(RankedGraph& graph) {
    const std::vector<Index> leaders = findParts(graph);
    const Buckets members(countOf(leaders), countOf(leaders), [&](Index box) { return leaders[box]; });
    graph.partStarts = {0};
    for (Index leader = 0; leader < leaders.size(); ++leader) {
        if (members[leader].empty()) {
            continue;
        }
        const auto extremes =
            std::ranges::minmax(members[leader], {}, [&](Index box) { return graph.boxes[box].rank; });
        const std::int32_t shift = static_cast<std::int32_t>(graph.rankCount()) - graph.boxes[extremes.min].rank;
        for (const Index box : members[leader]) {
            graph.boxes[box].rank += shift;
        }
        graph.partStarts.push_back(graph.rankOf(extremes.max) + 1);
    }
}

void pinPorts(RankedGraph& graph, std::span<const Index> entries, std::span<const Index> exits) {
    const auto content = std::span(graph.boxes).first(graph.boxes.size() - entries.size() - exits.size());
    const auto extremes = std::ranges::minmax(content, {}, &RankedBox::rank);
    const std::int32_t shift = (entries.empty() ? 0 : 1) - extremes.min.rank;
    std::ranges::for_each(content, [&](RankedBox& box) { box.rank += shift; });
    std::ranges::for_each(entries, [&](Index port) { graph.boxes[port].rank = 0; });
    std::ranges::for_each(exits, [&](Index port) { graph.boxes[port].rank = extremes.max.rank + shift + 1; });
    graph.partStarts = {0, static_cast<Index>(extremes.max.rank + shift + (exits.empty() ? 1 : 2))};
}

}  // namespace netloupe::layout
