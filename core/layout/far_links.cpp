#include "core/layout/far_links.h"

#include <numeric>

#include "core/layout/crowded_frames.h"
#include "core/layout/parts.h"

namespace netloupe::layout {
namespace {

constexpr Index alwaysNearSpan = 2;
constexpr Index alwaysFarSpan = 100;
constexpr std::size_t manyUses = 4;
constexpr std::size_t sharedValueBudget = 400;
constexpr Index crowdingSpan = 5;
constexpr Index netsPastOneRank = 24;
constexpr Index netsOfATangle = 40;
constexpr Index laneCount = 12;
constexpr Index farLinksAtLaneEnd = 3;
constexpr std::size_t connectorsIntoOneBox = 8;

std::int64_t mostNetsPastOneRank(const RankedGraph& graph) {
    std::vector<const RankedLink*> longest(graph.netCount);
    for (const RankedLink& link : graph.links) {
        if (link.way == Way::Near &&
            (longest[link.net] == nullptr || graph.spanOf(link) > graph.spanOf(*longest[link.net]))) {
            longest[link.net] = &link;
        }
    }
    std::vector<std::int64_t> passing(graph.rankCount() + 1);
    for (const RankedLink* link : longest) {
        if (link != nullptr) {
            ++passing[graph.rankOf(link->from) + 1];
            --passing[graph.rankOf(link->to)];
        }
    }
    std::partial_sum(passing.begin(), passing.end(), passing.begin());
    return std::ranges::max(passing);
}

/// The count of boxes alone misleads: each rank that a link passes costs as much as a box.
bool isSmallEnoughToDrawWhole(const RankedGraph& graph) {
    std::size_t cost = graph.boxes.size();
    for (const RankedLink& link : graph.links) {
        cost += link.way == Way::Near ? graph.spanOf(link) - 1 : 0;
    }
    // An overview has few boxes, but can have hundreds of values side by side, which nobody can follow.
    const bool isTangle = mostNetsPastOneRank(graph) > netsOfATangle;
    return cost <= (graph.boxes.size() <= 100 && !isTangle ? 20000 : 2000);
}

std::vector<Index> shortestFirst(const RankedGraph& graph, Way way, Index leastSpan) {
    std::vector<Index> links;
    for (Index link = 0; link < graph.links.size(); ++link) {
        if (graph.links[link].way == way && graph.spanOf(graph.links[link]) >= leastSpan) {
            links.push_back(link);
        }
    }
    std::ranges::stable_sort(links, {}, [&](Index link) { return graph.spanOf(graph.links[link]); });
    return links;
}

/// Takes a place in each of the ranks, unless one of them is full.
bool occupy(std::span<Index> load, Index capacity) {
    if (std::ranges::any_of(load, [&](Index taken) { return taken >= capacity; })) {
        return false;
    }
    std::ranges::for_each(load, [](Index& taken) { ++taken; });
    return true;
}

void cutLongLinks(RankedGraph& graph) {
    const Buckets nets(graph.netCount, countOf(graph.links), [&](Index link) {
        return graph.links[link].way == Way::Near ? graph.links[link].net : noIndex;
    });
    for (Index net = 0; net < graph.netCount; ++net) {
        Index longest = 0;
        std::size_t passed = 0;
        for (const Index link : nets[net]) {
            longest = std::max(longest, graph.spanOf(graph.links[link]));
            passed += graph.spanOf(graph.links[link]) - 1;
        }
        const bool widelyShared =
            nets[net].size() >= manyUses && (longest > alwaysFarSpan || passed > sharedValueBudget);
        for (const Index link : nets[net]) {
            if (graph.spanOf(graph.links[link]) > (widelyShared ? alwaysNearSpan : alwaysFarSpan)) {
                graph.links[link].way = Way::Cut;
            }
        }
    }
}

void cutCrowdingLinks(RankedGraph& graph) {
    std::vector<Index> load(graph.rankCount());
    std::vector<Index> reach(graph.netCount);
    for (const Index index : shortestFirst(graph, Way::Near, 2)) {
        RankedLink& link = graph.links[index];
        const Index first = std::max(reach[link.net], graph.rankOf(link.from) + 1);
        const std::span<Index> passed = std::span(load).subspan(first, graph.rankOf(link.to) - first);
        if (occupy(passed, graph.spanOf(link) >= crowdingSpan ? netsPastOneRank : noIndex)) {
            reach[link.net] = graph.rankOf(link.to);
        } else {
            link.way = Way::Cut;
        }
    }
}

/// A lone skip, as in a U-Net, is worth following by eye. A mask that feeds every layer is not.
void restoreLoneLinksAsLanes(RankedGraph& graph) {
    std::vector<Index> farLinks(graph.boxes.size());
    for (const RankedLink& link : graph.links) {
        farLinks[link.from] += link.way == Way::Cut ? 1 : 0;
        farLinks[link.to] += link.way == Way::Cut ? 1 : 0;
    }
    const std::vector<Index> parts = findParts(graph);
    std::vector<Index> load(graph.rankCount());
    for (const Index index : shortestFirst(graph, Way::Cut, alwaysFarSpan + 1)) {
        RankedLink& link = graph.links[index];
        if (std::max(farLinks[link.from], farLinks[link.to]) <= farLinksAtLaneEnd &&
            parts[link.from] == parts[link.to] &&
            occupy(std::span(load).subspan(graph.rankOf(link.from), graph.spanOf(link)), laneCount)) {
            link.way = Way::Lane;
        }
    }
}

std::vector<PlacedConnector> addConnectors(RankedGraph& graph, const std::function<Size(const Connector&)>& measure) {
    const auto cutLinksBy = [&](bool source) {
        return Buckets(countOf(graph.boxes), countOf(graph.links), [&](Index index) {
            const RankedLink& link = graph.links[index];
            const Index end = source != link.reversed ? link.from : link.to;
            return link.way == Way::Cut ? end : noIndex;
        });
    };
    const Buckets leaving = cutLinksBy(true);
    const Buckets entering = cutLinksBy(false);
    std::vector<PlacedConnector> connectors;
    const auto add = [&](Index box, std::span<const Index> links, bool atSource) {
        const Index tag = countOf(graph.boxes);
        connectors.push_back({{{links.begin(), links.end()}, atSource, {}, {}}, tag, countOf(graph.links)});
        const RankedBox anchor = graph.boxes[box];
        graph.boxes.push_back({measure(connectors.back().connector), anchor.rank + (atSource ? 1 : -1), anchor.order});
        // Sharing the value's net makes the tag hang from the same point as the value's near links.
        const RankedLink first = graph.links[links[0]];
        const Index net = atSource && !first.reversed ? first.net : graph.netCount++;
        graph.links.push_back(atSource ? RankedLink{box, tag, net} : RankedLink{tag, box, net});
    };
    for (Index box = 0, count = countOf(graph.boxes); box < count; ++box) {
        const std::size_t step = entering[box].size() > connectorsIntoOneBox ? entering[box].size() : 1;
        for (std::size_t i = 0; i < entering[box].size(); i += step) {
            add(box, entering[box].subspan(i, step), false);
        }
        if (!leaving[box].empty()) {
            add(box, leaving[box], true);
        }
    }
    return connectors;
}

}  // namespace

void placeConnector(Connector& connector, Index index, const Rect& rect, Route route, std::span<Route> routes) {
    connector.rect = rect;
    if (connector.atSource) {
        connector.stem = std::move(route.path);
        return;
    }
    route.connector = index;
    for (const Index link : connector.links) {
        routes[link] = route;
    }
}

std::vector<Connector> connectorsAcrossFrames(RankedGraph graph, std::span<const Index> parents) {
    if (!isSmallEnoughToDrawWhole(graph) && mostNetsPastOneRank(graph) > netsPastOneRank) {
        cutLongLinks(graph);
        cutCrowdingLinks(graph);
    }
    cutLinksOfCrowdedFrames(graph, parents);
    std::vector<Connector> connectors;
    for (PlacedConnector& placed : addConnectors(graph, [](const Connector&) { return Size(); })) {
        connectors.push_back(std::move(placed.connector));
    }
    return connectors;
}

std::vector<PlacedConnector> divertFarLinks(RankedGraph& graph, const std::function<Size(const Connector&)>& measure) {
    if (isSmallEnoughToDrawWhole(graph)) {
        return {};
    }
    cutLongLinks(graph);
    cutCrowdingLinks(graph);
    restoreLoneLinksAsLanes(graph);
    std::vector<PlacedConnector> connectors = addConnectors(graph, measure);
    separateParts(graph);
    return connectors;
}

}  // namespace netloupe::layout
