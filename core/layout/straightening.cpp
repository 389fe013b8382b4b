#include "core/layout/straightening.h"

#include <cmath>

#include "core/layout/frame_ports.h"

namespace netloupe::layout {
namespace {

/// Graphviz leaves a piece's rows in line. A row without a main vertex moves with the one above it.
void moveRowsOntoAxis(const Rows& rows, std::span<const Index> vertices, std::span<const Index> mainOfRank,
                      std::span<double> x) {
    const auto firstMain = std::ranges::find_if(vertices, [&](Index vertex) { return rows.vertices[vertex].isMain; });
    if (firstMain == vertices.end()) {
        return;
    }
    double shift = x[*firstMain];
    Index rank = noIndex;
    for (const Index vertex : vertices) {
        if (rows.vertices[vertex].rank != rank) {
            rank = rows.vertices[vertex].rank;
            shift = mainOfRank[rank] == noIndex ? shift : x[mainOfRank[rank]];
        }
        x[vertex] -= shift;
    }
}

/// The path meets a frame off its middle. Each side of the piece gives way as a whole, so its links stay straight.
void moveFramesOntoAxis(const RankedGraph& graph, const Rows& rows, std::span<const Index> vertices,
                        std::span<const Index> mainOfRank, std::span<double> x) {
    const auto axisOf = [&](Index vertex) { return rows.isWaypoint(vertex) ? 0 : graph.boxes[vertex].axis; };
    double leftwards = 0;
    double rightwards = 0;
    for (const Index vertex : vertices) {
        const Index main = mainOfRank[rows.vertices[vertex].rank];
        if (main == noIndex || main == vertex || axisOf(main) == 0) {
            continue;
        }
        const double apart = (rows.vertices[vertex].width + rows.vertices[main].width) / 2;
        if (x[vertex] < 0) {
            leftwards = std::max(leftwards, std::ceil(x[vertex] + axisOf(main) + apart));
        } else {
            rightwards = std::max(rightwards, std::ceil(apart - axisOf(main) - x[vertex]));
        }
    }
    for (const Index vertex : vertices) {
        if (rows.vertices[vertex].isMain) {
            x[vertex] -= axisOf(vertex);
        } else {
            x[vertex] += x[vertex] < 0 ? -leftwards : rightwards;
        }
    }
}

}  // namespace

void straightenMainPath(const RankedGraph& graph, const Rows& rows, const Cutting& cutting, std::span<double> x) {
    std::vector<Index> mainOfRank(graph.rankCount(), noIndex);
    for (Index vertex = 0; vertex < rows.vertices.size(); ++vertex) {
        if (rows.vertices[vertex].isMain) {
            mainOfRank[rows.vertices[vertex].rank] = vertex;
        }
    }
    for (const Cut& cut : cutting.cuts) {
        moveRowsOntoAxis(rows, cut.vertices, mainOfRank, x);
    }
    mirrorToSuitPorts(graph, rows, x);
    for (const Cut& cut : cutting.cuts) {
        moveFramesOntoAxis(graph, rows, cut.vertices, mainOfRank, x);
    }
    alignOuterRowsWithPorts(graph, rows, x);
}

}  // namespace netloupe::layout
