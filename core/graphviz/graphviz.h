#pragma once

#include "core/layout/piece.h"

namespace netloupe::layout {

/// Runs Graphviz's dot in this process. It has global state, recurses deeply, can abort and cannot be stopped, so
/// only the layout worker calls this.
/// `onPlaced` gets the result sooner: before Graphviz has taken its graph apart again.
Placement placeWithGraphviz(const Piece& piece, const std::function<void(const Placement&)>& onPlaced = {});

}  // namespace netloupe::layout
