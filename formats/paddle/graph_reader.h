#pragma once

#include "core/model/model.h"
#include "formats/paddle/program.h"

namespace netloupe::paddle {

/// The first block is the main graph, and the others are subgraphs of the operators that run them.
void addGraphs(Model& model, const Program& program, const Weights& weights);

}  // namespace netloupe::paddle
