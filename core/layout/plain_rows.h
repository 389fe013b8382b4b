#pragma once

#include "core/layout/piece.h"

namespace netloupe::layout {

/// Removes any overlap within the rows of a piece.
void separateWithinRows(const Piece& piece, Placement& placement);

/// The placement without Graphviz: each vertex near its neighbours, in time that grows with the piece's size alone.
Placement placeInPlainRows(const Piece& piece);

}  // namespace netloupe::layout
