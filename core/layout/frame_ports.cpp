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
    const auto wanted = [&](Index vertex) {
        return rows.vertices[vertex].isMain ? x[vertex] : pulls[vertex].sum / pulls[vertex].links;
    };
    std::ranges::stable_sort(row, {}, wanted);
    std::vector<double> positions;
    std::vector<double> widths;
    for (const Index vertex : row) {
        positions.push_back(wanted(vertex));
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
    for (const bool isFirstRow : {true, false}) {
        std::vector<Pull> pulls(graph.boxes.size());
        for (const RankedLink& link : graph.links) {
            if (link.way != Way::Near) {
                continue;
            }
            const bool isShort = graph.spanOf(link) == 1;
            if (isFirstRow) {
                pulls[link.from].add(x[vertexAfterSource(graph, rows, link)], isShort ? link.toOffset : std::nullopt);
            } else {
                pulls[link.to].add(x[vertexBeforeTarget(graph, rows, link)], isShort ? link.fromOffset : std::nullopt);
            }
        }
        for (Index part = 0; part < graph.partCount(); ++part) {
            const std::span<Index> row = ranks[isFirstRow ? graph.partStarts[part] : graph.partStarts[part + 1] - 1];
            if (std::ranges::all_of(row, [&](Index box) { return pulls[box].links > 0; }) &&
                std::ranges::any_of(row, [&](Index box) { return pulls[box].reachesPort; })) {
                followPulls(rows, row, pulls, x);
            }
        }
    }
}

}  // namespace netloupe::layout
