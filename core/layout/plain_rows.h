#pragma once

#include "core/layout/piece.h"

namespace netloupe::layout {

/// Moves ascending positions as little as possible until items of these widths no longer overlap.
void spreadApart(std::span<double> positions, std::span<const double> widths);

/// Removes any overlap within the rows of a piece.
void separateWithinRows(const Piece& piece, Placement& placement);

/// The placement without Graphviz: each vertex near its neighbours, in time that grows with the piece's size alone.
Placement placeInPlainRows(const Piece& piece);

}  // namespace netloupe::layout
