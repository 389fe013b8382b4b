#include "core/layout/stitching.h"

#include <algorithm>
#include <cmath>

#include "core/layout/plain_rows.h"

namespace netloupe::layout {
namespace {

bool isChain(const Piece& piece) {
    return std::ssize(piece.vertices) == piece.vertices.back().row + 1;
}

/// Judged by size, not by a clock, so that the picture does not depend on the machine.
bool suitsGraphviz(const Piece& piece) {
    std::vector<std::size_t> widths(piece.vertices.back().row + 1);
    std::ranges::for_each(piece.vertices, [&](const Piece::Vertex& vertex) { ++widths[vertex.row]; });
    return std::ranges::max(widths) * piece.edges.size() <= mostWorkForGraphviz;
}

/// Aligning each piece's ports with those above it would drift sideways by the same step in every repeat. Instead
/// the middle between its top and bottom ports goes on the axis, and the seams take up the difference.
void centreOnAxis(const Piece& piece, Placement& placement) {
    double axis = 0;
    double ends = 0;
    for (const std::span<double> ports :
         {std::span(placement).first(piece.topPorts), std::span(placement).last(piece.bottomPorts)}) {
        if (!ports.empty()) {
            axis += std::accumulate(ports.begin(), ports.end(), 0.0) / countOf(ports);
            ++ends;
        }
    }
    for (double& x : placement) {
        x = std::round(x) - std::round(axis / std::max(ends, 1.0));
    }
}

}  // namespace

Columns stitch(const Cutting& cutting, std::size_t vertexCount, const PlacePieces& placePieces) {
    std::vector<Placement> placements(cutting.pieces.size());
    std::vector<Piece> asked;
    std::vector<Index> askedIndices;
    for (Index index = 0; index < cutting.pieces.size(); ++index) {
        const Piece& piece = cutting.pieces[index];
        if (isChain(piece)) {
            placements[index].resize(piece.vertices.size());
        } else if (suitsGraphviz(piece)) {
            asked.push_back(piece);
            askedIndices.push_back(index);
        }
    }
    std::vector<Placement> answers = placePieces(asked);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        placements[askedIndices[i]] = std::move(answers[i]);
    }

    std::vector<bool> failed(placements.size());
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const Piece& piece = cutting.pieces[index];
        Placement& placement = placements[index];
        failed[index] = placement.size() != piece.vertices.size() ||
                        !std::ranges::all_of(placement, [](double x) { return std::isfinite(x); });
        if (failed[index]) {
            placement = placeInPlainRows(piece);
        }
        separateWithinRows(piece, placement);
        centreOnAxis(piece, placement);
    }

    Columns columns{std::vector<double>(vertexCount), 0};
    for (const Cut& cut : cutting.cuts) {
        columns.fallbackPieces += failed[cut.piece] ? 1 : 0;
        for (std::size_t i = 0; i < cut.vertices.size(); ++i) {
            columns.x[cut.vertices[i]] = placements[cut.piece][cutting.pieces[cut.piece].topPorts + i];
        }
    }
    return columns;
}

}  // namespace netloupe::layout
