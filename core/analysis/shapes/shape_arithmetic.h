#pragma once

#include "core/analysis/shapes/checks.h"

namespace netloupe::shapes {

/// Counts a negative index from the end.
Extent fromStart(const Extent& index, const Extent& size);

/// `count` axes in a row.
Integers axesFrom(std::size_t first, std::size_t count);

/// The better known of two sizes that must be equal. Throws Mismatch if they are different numbers.
Extent unify(const Extent& one, const Extent& other);

/// Throws Mismatch if the shapes do not broadcast.
Extents broadcastOf(Extents one, const Extents& other);

}  // namespace netloupe::shapes
