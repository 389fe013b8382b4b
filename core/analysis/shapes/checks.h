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

}  // namespace netloupe::shapes
