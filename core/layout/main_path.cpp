#include "core/layout/main_path.h"

#include "core/layout/parts.h"

namespace netloupe::layout {
namespace {

/// Of a path. The first field counts most.
struct Importance {
    Index layers = 0;
    Index shapesKept = 0;
    /// Links that leave a frame where its own main path does.
    Index framesFollowed = 0;
    Index boxes = 0;

    auto operator<=>(const Importance&) const = default;
};

Importance continuedBy(Importance path, const RankedGraph& graph, const RankedLink& link) {
    path.framesFollowed += link.fromOffset == graph.boxes[link.from].axis ? 1 : 0;
    path.shapesKept += link.keepsShape ? 1 : 0;
    return path;
}

}  // namespace

void markMainPaths(RankedGraph& graph, std::span<const Index> producersFirst, const Buckets& incoming, bool isOnePart) {
    std::vector<Importance> best(graph.boxes.size());
    std::vector<Index> arrival(graph.boxes.size(), noIndex);
    std::vector<Index> equals;
    for (const Index box : producersFirst) {
        equals.clear();
        // A frame has already chosen where its main path comes in.
        const auto entersOnAxis = [&](Index link) { return graph.links[link].toOffset == graph.boxes[box].axis; };
        const bool hasChosen = std::ranges::any_of(incoming[box], entersOnAxis);
        for (const Index link : incoming[box]) {
            if (hasChosen && !entersOnAxis(link)) {
                continue;
            }
            const Importance path = continuedBy(best[graph.links[link].from], graph, graph.links[link]);
            if (path > best[box]) {
                best[box] = path;
                equals.clear();
            }
            if (path == best[box]) {
                equals.push_back(link);
            }
        }
        if (!equals.empty()) {
            // Of several branches, a middle one leaves the others on both sides.
            arrival[box] = equals[std::min((incoming[box].size() - 1) / 2, equals.size() - 1)];
        }
        best[box].layers += graph.boxes[box].layers;
        ++best[box].boxes;
    }

    const std::vector<Index> parts = isOnePart ? std::vector<Index>(graph.boxes.size()) : findParts(graph);
    std::vector<Index> lastOfPart(graph.boxes.size(), noIndex);
    for (Index box = 0; box < graph.boxes.size(); ++box) {
        Index& last = lastOfPart[parts[box]];
        last = last == noIndex || best[box] > best[last] ? box : last;
    }
    for (Index box : lastOfPart) {
        for (; box != noIndex; box = arrival[box] == noIndex ? noIndex : graph.links[arrival[box]].from) {
            graph.boxes[box].isMain = true;
            if (arrival[box] != noIndex) {
                graph.links[arrival[box]].isMain = true;
            }
        }
    }
}

std::vector<Index> layersUpTo(const LayoutProblem& problem) {
    const Buckets outgoing(countOf(problem.boxes), countOf(problem.links),
                           [&](Index link) { return problem.links[link].from; });
    std::vector<Index> waitingFor(problem.boxes.size());
    std::ranges::for_each(problem.links, [&](const Link& link) { ++waitingFor[link.to]; });
    std::vector<Index> ready;
    for (Index box = 0; box < problem.boxes.size(); ++box) {
        if (waitingFor[box] == 0) {
            ready.push_back(box);
        }
    }
    std::vector<Index> counts(problem.boxes.size());
    while (!ready.empty()) {
        const Index box = ready.back();
        ready.pop_back();
        counts[box] += box < problem.layers.size() ? problem.layers[box] : 0;
        for (const Index link : outgoing[box]) {
            const Index consumer = problem.links[link].to;
            counts[consumer] = std::max(counts[consumer], counts[box]);
            if (--waitingFor[consumer] == 0) {
                ready.push_back(consumer);
            }
        }
    }
    return counts;
}

}  // namespace netloupe::layout
