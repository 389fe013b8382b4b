#pragma once

#include "core/analysis/diff/matching.h"

namespace netloupe {

/// Pairs the nodes and values of two graphs. `enclosing` has the matches of the graphs whose values they capture.
GraphMatch matchGraphs(const std::array<const Model*, 2>& models, const GraphPair& graphs, const ModelMatch& enclosing,
                       const Progress& progress);

}  // namespace netloupe
