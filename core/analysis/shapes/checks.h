#pragma once

#include <string>
#include <vector>

#include "core/analysis/shapes/fact.h"

namespace netloupe::shapes {

/// Ends a rule that lacks something. What it has set by then stands.
struct Undetermined {};

/// Ends a rule whose inputs cannot go together.
struct Mismatch {
    std::string why;
};

using Integers = std::vector<std::int64_t>;

/// Throws Undetermined unless it holds.
void need(bool condition);

const Extents& shapeIn(const Fact& fact);
/// A size for which a number is needed.
std::int64_t numberIn(const Extent& extent);
/// Counts a negative axis from the end. Throws Mismatch if there is no such axis.
std::size_t axisIn(std::int64_t axis, std::size_t rank);
/// Counts a negative index from the end.
Extent fromStart(const Extent& index, const Extent& size);
/// `count` axes in a row.
Integers axesFrom(std::size_t first, std::size_t count);
/// The better known of two sizes that must be equal. Throws Mismatch if they are different numbers.
Extent agreed(const Extent& one, const Extent& other);
/// Throws Mismatch if the shapes do not broadcast.
Extents broadcastOf(const Extents& one, const Extents& other);

}  // namespace netloupe::shapes
