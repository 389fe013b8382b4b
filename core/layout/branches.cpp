#include "core/layout/branches.h"

namespace netloupe::layout {
namespace {

/// A branch can begin with as many other boxes, such as those that dequantise its input.
constexpr Index mostBoxesBeforeLayer = 2;
/// Consumers that have sunk to within so many ranks of one another are in one place.
constexpr std::int32_t ranksOfOnePlace = 12;
constexpr std::size_t mostPlacesOfHeads = 2;

/// Beside the main path, how many boxes come before the nearest layer, starting with each box.
std::vector<Index> boxesBeforeLayer(const RankedGraph& graph, std::span<const Index> producersFirst,
                                    const Buckets& outgoing) {
    std::vector<Index> counts(graph.boxes.size(), mostBoxesBeforeLayer + 1);
    std::for_each(producersFirst.rbegin(), producersFirst.rend(), [&](Index box) {
        if (graph.boxes[box].isMain) {
            return;
        }
        for (const Index link : outgoing[box]) {
            counts[box] = std::min(counts[box], counts[graph.links[link].to] + 1);
        }
        counts[box] = graph.boxes[box].layers > 0 ? 0 : counts[box];
    });
    return counts;
}

/// What every block of a model reads, as a decoder's do the encoder's result, is projected within each block.
bool isReadAllAlong(const RankedGraph& graph, Index box, const Buckets& outgoing) {
    if (outgoing[box].size() <= mostPlacesOfHeads) {
        return false;
    }
    std::vector<std::int32_t> ranks;
    for (const Index link : outgoing[box]) {
        if (const RankedBox& consumer = graph.boxes[graph.links[link].to]; !consumer.isMain) {
            ranks.push_back(consumer.rank);
        }
    }
    std::ranges::sort(ranks);
    std::size_t places = 0;
    std::int32_t endOfPlace = graph.boxes[box].rank + ranksOfOnePlace;
    for (const std::int32_t rank : ranks) {
        if (rank > endOfPlace) {
            ++places;
            endOfPlace = rank + ranksOfOnePlace;
        }
    }
    return places > mostPlacesOfHeads;
}

}  // namespace

std::vector<std::optional<std::int32_t>> ranksOfBranches(const RankedGraph& graph,
                                                         std::span<const Index> producersFirst, const Buckets& incoming,
                                                         const Buckets& outgoing) {
    const std::vector<Index> beforeLayer = boxesBeforeLayer(graph, producersFirst, outgoing);
    std::vector<std::optional<std::int32_t>> ranks(graph.boxes.size());
    std::vector<std::int32_t> earliest(graph.boxes.size());
    std::vector<bool> holdsBranches(graph.boxes.size());
    for (const Index box : producersFirst) {
        bool rises = false;
        for (const Index link : incoming[box]) {
            const Index producer = graph.links[link].from;
            earliest[box] = std::max(earliest[box], earliest[producer] + 1);
            const bool leavesMainPath = graph.boxes[producer].isMain;
            rises = rises || (holdsBranches[producer] && (!leavesMainPath || beforeLayer[box] <= mostBoxesBeforeLayer));
        }
        const bool isMain = graph.boxes[box].isMain;
        if (isMain && incoming[box].empty()) {
            earliest[box] = graph.boxes[box].rank;
        }
        if (isMain || rises) {
            ranks[box] = earliest[box];
        }
        holdsBranches[box] = ranks[box] && !isReadAllAlong(graph, box, outgoing);
    }
    return ranks;
}

}  // namespace netloupe::layout
