#pragma once

#include "core/layout/layout.h"

namespace netloupe {

/// Lays out boxes of which some are frames around others. `parents` names each box's frame, which comes before it, or
/// is noIndex. The content of each frame is laid out alone and then placed as one box; the size given for a frame is
/// that of its title. No link may end at a frame. Far links are cut only where many run side by side.
Layout layOutNested(const LayoutProblem& problem, std::span<const Index> parents, const PlacePieces& placePieces);

}  // namespace netloupe
