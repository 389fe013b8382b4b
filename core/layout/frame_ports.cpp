#include "core/layout/frame_ports.h"

#include <cmath>

#include "core/layout/spreading.h"

namespace netloupe::layout {
namespace {

/// Where a vertex's links come from or go to, in the next row.
struct Pull {
    double sum = 0;
    Index links = 0;
    bool reachesPort = false;

    void add(double x, std::optional<double> portOffset) {
        sum += x + portOffset.value_or(0);
        ++links;
        reachesPort = reachesPort || portOffset;
    }
};

Index vertexAfterSource(const RankedGraph& graph, const Rows& rows, const RankedLink& link) {
    return graph.spanOf(link) == 1 ? link.to : rows.vertexOn(link, 1);
}

Index vertexBeforeTarget(const RankedGraph& graph, const Rows& rows, const RankedLink& link) {
    return rows.vertexOn(link, graph.spanOf(link) - 1);
}

bool meetsFrames(const RankedGraph& graph) {
    return std::ranges::any_of(graph.links, [](const RankedLink& link) { return link.fromOffset || link.toOffset; });
}

/// The main path stays where it is.
void followPulls(const Rows& rows, std::span<Index> row, std::span<const Pull> pulls, std::span<double> x) {
    const auto wanted = [&](Index vertex) { return pulls[vertex].sum / pulls[vertex].links; };
    std::ranges::stable_sort(row, {}, wanted);
    std::vector<double> positions;
    std::vector<double> widths;
    for (const Index vertex : row) {
        positions.push_back(rows.vertices[vertex].isMain ? x[vertex] : wanted(vertex));
        widths.push_back(rows.vertices[vertex].width);
    }
    const auto main = std::ranges::find_if(row, [&](Index vertex) { return rows.vertices[vertex].isMain; });
    if (main == row.end()) {
        spreadApart(positions, widths);
    } else {
        spreadAround(main - row.begin(), positions, widths);
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
        x[row[i]] = rows.vertices[row[i]].isMain ? positions[i] : std::round(positions[i]);
    }
}

/// By vertex: towards the row after it, or else the one before.
std::vector<Pull> pullsOf(const RankedGraph& graph, const Rows& rows, std::span<const double> x, bool isDownwards) {
    std::vector<Pull> pulls(rows.vertices.size());
    for (const RankedLink& link : graph.links) {
        const Index span = link.way == Way::Near ? graph.spanOf(link) : 0;
        for (Index step = 0; step < span; ++step) {
            const Index upper = rows.vertexOn(link, step);
            const Index lower = step + 1 == span ? link.to : rows.vertexOn(link, step + 1);
            if (isDownwards) {
                pulls[upper].add(x[lower], lower == link.to ? link.toOffset : std::nullopt);
            } else {
                pulls[lower].add(x[upper], upper == link.from ? link.fromOffset : std::nullopt);
            }
        }
    }
    return pulls;
}

}  // namespace

void mirrorToSuitPorts(const RankedGraph& graph, const Rows& rows, std::span<double> x) {
    int agreeing = 0;
    const auto compare = [&](Index frame, std::optional<double> offset, Index neighbour) {
        if (offset && graph.boxes[frame].isMain) {
            const double product = (*offset - graph.boxes[frame].axis) * x[neighbour];
            agreeing += (product > 0 ? 1 : 0) - (product < 0 ? 1 : 0);
        }
    };
    for (const RankedLink& link : graph.links) {
        if (link.way == Way::Near) {
            compare(link.from, link.fromOffset, vertexAfterSource(graph, rows, link));
            compare(link.to, link.toOffset, vertexBeforeTarget(graph, rows, link));
        }
    }
    if (agreeing < 0) {
        std::ranges::transform(x, x.begin(), std::negate());
    }
}

void alignOuterRowsWithPorts(const RankedGraph& graph, const Rows& rows, std::span<double> x) {
    if (!meetsFrames(graph)) {
        return;
    }
    Buckets ranks(graph.rankCount(), countOf(rows.vertices), [&](Index vertex) { return rows.vertices[vertex].rank; });
    // Room for inputs and what prepares them, such as a mask.
    constexpr Index mostRows = 3;
    for (const bool isAtStart : {true, false}) {
        // By part: the row that is nearer to the frame has been moved.
        std::vector<bool> follows(graph.partCount());
        for (Index depth = mostRows; depth-- > 0;) {
            const std::vector<Pull> pulls = pullsOf(graph, rows, x, isAtStart);
            for (Index part = 0; part < graph.partCount(); ++part) {
                const Index first = graph.partStarts[part];
                const Index end = graph.partStarts[part + 1];
                if (depth >= end - first) {
                    continue;
                }
                const std::span<Index> row = ranks[isAtStart ? first + depth : end - 1 - depth];
                const bool reachesPort = std::ranges::any_of(row, [&](Index one) { return pulls[one].reachesPort; });
                follows[part] = (follows[part] || reachesPort) &&
                                std::ranges::all_of(row, [&](Index one) { return pulls[one].links > 0; });
                if (follows[part]) {
                    followPulls(rows, row, pulls, x);
                }
            }
        }
    }
}

}  // namespace netloupe::layout
