#pragma once

#include "formats/operators/operator_table.h"

namespace netloupe {

/// Gives a node, whose inputs and outputs are set, its category, display type and port names. `info` may be null.
void describeNode(Node& node, const OperatorInfo* info);
/// The same for the operator of nodes with that many inputs and outputs.
void describeOperator(Operator& op, const OperatorInfo* info, std::size_t inputs, std::size_t outputs);

/// The same for an operator whose `mode` says what it does, as Elemwise's RELU. The mode becomes the display type, in
/// the table's spelling or else as "Relu". An empty mode gives the operator itself.
void describeNode(Node& node, const OperatorTable& table, std::string_view mode);

/// For a node whose reader has named its inputs.
void describeNodeKeepingPorts(Node& node, const OperatorInfo* info);
/// "HARD_SWISH" as "HardSwish".
std::string camelCase(std::string_view name);

}  // namespace netloupe
