#include "core/layout/plain_rows.h"

#include <algorithm>

#include "core/layout/buckets.h"
#include "core/layout/spreading.h"

namespace netloupe::layout {
namespace {

Buckets verticesByRow(const Piece& piece) {
    return {static_cast<Index>(piece.vertices.back().row + 1), countOf(piece.vertices),
            [&](Index vertex) { return static_cast<Index>(piece.vertices[vertex].row); }};
}

void separate(const Piece& piece, std::span<Index> row, Placement& placement) {
    std::ranges::stable_sort(row, {}, [&](Index vertex) { return placement[vertex]; });
    std::vector<double> positions;
    std::vector<double> widths;
    for (const Index vertex : row) {
        positions.push_back(placement[vertex]);
        widths.push_back(piece.vertices[vertex].width);
    }
    spreadApart(positions, widths);
    for (std::size_t i = 0; i < row.size(); ++i) {
        placement[row[i]] = positions[i];
    }
}

enum class Sweep : bool { Up, Down };

/// Moves each vertex to the mean of its neighbours in the row that the sweep has just left.
void sweepRows(const Piece& piece, Sweep sweep, Buckets& rows, Placement& placement) {
    const bool downwards = sweep == Sweep::Down;
    const std::int32_t lastRow = piece.vertices.back().row;
    const Buckets edges(countOf(piece.vertices), countOf(piece.edges), [&](Index edge) {
        return static_cast<Index>(downwards ? piece.edges[edge].to : piece.edges[edge].from);
    });
    for (std::int32_t step = 0; step <= lastRow; ++step) {
        const std::span<Index> row = rows[downwards ? step : lastRow - step];
        for (const Index vertex : row) {
            double sum = 0;
            for (const Index edge : edges[vertex]) {
                sum += placement[downwards ? piece.edges[edge].from : piece.edges[edge].to];
            }
            if (!edges[vertex].empty()) {
                placement[vertex] = sum / countOf(edges[vertex]);
            }
        }
        separate(piece, row, placement);
    }
}

}  // namespace

void separateWithinRows(const Piece& piece, Placement& placement) {
    Buckets rows = verticesByRow(piece);
    for (std::int32_t row = 0; row <= piece.vertices.back().row; ++row) {
        separate(piece, rows[row], placement);
    }
}

Placement placeInPlainRows(const Piece& piece) {
    Placement placement(piece.vertices.size());
    Buckets rows = verticesByRow(piece);
    constexpr int rounds = 2;
    for (int round = 0; round < rounds; ++round) {
        sweepRows(piece, Sweep::Down, rows, placement);
        sweepRows(piece, Sweep::Up, rows, placement);
    }
    return placement;
}

}  // namespace netloupe::layout
