#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/mlir/syntax.h"

namespace netloupe::mlir {

/// Each function is a graph, each operation in it a node, and each region of that a subgraph. Operations outside of
/// functions make one more graph.
Model readModule(const Region& file, const Definitions& definitions, const Progress& progress);

}  // namespace netloupe::mlir
