#pragma once

#include <optional>
#include <string>

#include "core/analysis/shapes/shapes.h"

namespace netloupe {

/// The MACs of a graph in its named sizes, such as "4608*batch*seq*seq+1024*batch". Nothing if some node's are unknown.
std::optional<std::string> macsFormula(const Shapes& shapes, GraphId graph);

}  // namespace netloupe
