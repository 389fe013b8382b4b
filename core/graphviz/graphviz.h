#pragma once

#include "core/layout/piece.h"

namespace netloupe::layout {

/// Runs Graphviz's dot in this process. It has global state, recurses deeply, can abort and cannot be stopped, so
/// only the layout worker calls this.
Placement placeWithGraphviz(const Piece& piece);

}  // namespace netloupe::layout
