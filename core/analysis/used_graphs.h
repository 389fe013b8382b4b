#pragma once

#include "core/model/model.h"

namespace netloupe {

/// For walks that recurse. Functions can call one another in a chain as long as the file, or in a circle.
inline constexpr int deepestInnerGraph = 128;

/// By graph: whether it is `start`, or lies within or is called by one that is marked.
std::vector<bool> graphsUsedBy(const Model& model, GraphId start);

}  // namespace netloupe
