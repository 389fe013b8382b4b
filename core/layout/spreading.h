#pragma once

#include <span>

namespace netloupe::layout {

/// Moves ascending positions as little as possible until items of these widths no longer overlap.
void spreadApart(std::span<double> positions, std::span<const double> widths);

/// The same, but the item at `fixed` stays and the others give way.
void spreadAround(std::size_t fixed, std::span<double> positions, std::span<const double> widths);

}  // namespace netloupe::layout
