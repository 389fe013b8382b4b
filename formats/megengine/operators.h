#pragma once

#include "core/model/graph.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::megengine {

/// From the stored name, or else from its hash, and without a version such as "V2". Empty if it is unknown.
std::string typeOf(const FlatTable& op);

/// Version 1 stores the count of an operator's outputs only if it stores their names.
std::size_t outputCountOf(const FlatTable& op, std::string_view type, bool isFromBefore17);

/// Gives a node, whose type, inputs and outputs are set, its category, ports and attributes.
void describeOperator(Node& node, const FlatTable& op);

}  // namespace netloupe::megengine
