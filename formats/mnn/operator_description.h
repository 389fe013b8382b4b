#pragma once

#include "core/model/node.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mnn {

/// Gives a node, whose type, inputs and outputs are set, its row of the operator table.
void describeOperator(Node& node, bool isStatic);

/// Refines that by the parameters: the mode, the ports that they select, and a fused activation.
void describeByParameters(Node& node, const FlatTable& parameters, bool isStatic);

bool takesWeightsAsInputs(const Node& node);

}  // namespace netloupe::mnn
