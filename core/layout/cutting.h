#pragma once

#include "core/layout/rows.h"

namespace netloupe::layout {

struct Cut {
    /// An index into Cutting::pieces.
    Index piece = 0;
    /// Which of the Rows' vertices the piece has between its ports.
    std::vector<Index> vertices;
};

struct Cutting {
    /// Each distinct piece once.
    std::vector<Piece> pieces;
    /// From the top.
    std::vector<Cut> cuts;
};

/// Cuts between ranks where few nets pass. Graphviz needs seconds for a deep graph, and milliseconds for its pieces.
Cutting cutIntoPieces(const Rows& rows, Index rankCount);

}  // namespace netloupe::layout
