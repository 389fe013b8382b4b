#pragma once

#include "app/html/side_writer.h"
#include "app/render/comparison_results.h"

namespace netloupe::html {

using SidePair = std::array<SideWriter*, 2>;

/// One for each viewpoint that the results have.
std::vector<Colouring> comparisonColourings(const ComparisonResults& results, std::size_t side);
/// The `tables` below the two models, the one to show `first`, and a `summary`. It asks the sides for panels.
Json comparisonToJson(const ComparisonResults& results, const SidePair& sides);
/// By panel of that side: the panel of its partner, or null.
Json partnersToJson(const ComparisonResults& results, const SidePair& sides, std::size_t side);

}  // namespace netloupe::html
