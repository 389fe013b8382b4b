#pragma once

#include "core/analysis/shapes/checks.h"

namespace netloupe::shapes {

/// Gives `result` the shape, and if they are known the elements, of the parts put end to end.
void joinParts(Fact& result, Facts parts, std::int64_t givenAxis, bool onNewAxis);

/// `whole` has a shape, which is cut into those sizes along the axis.
Facts partsOf(const Fact& whole, std::size_t axis, const Extents& sizes, bool dropsAxis);

}  // namespace netloupe::shapes
