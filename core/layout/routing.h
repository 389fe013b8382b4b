#pragma once

#include "core/layout/rows.h"

namespace netloupe::layout {

/// One entry for each box and link of the RankedGraph. Every part has its own origin.
struct Drawing {
    std::vector<Rect> boxes;
    /// Empty for a link that is cut.
    std::vector<Route> routes;
};

/// Gives each rank a band of its own, and bends links only between bands, where there is no box to hit.
Drawing draw(const RankedGraph& graph, const Rows& rows, std::span<const double> x);

}  // namespace netloupe::layout
