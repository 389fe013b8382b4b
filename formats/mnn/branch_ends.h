#pragma once

#include "core/model/attribute.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mnn {

/// An If names the tensors of its branches. This resolves the names of one branch, "then" or "else", to positions:
/// which of the node's inputs feeds each of the branch's, and which of the branch's outputs is each of the node's.
Attributes branchEndsOf(const FlatTable& parameters, const std::string& branch, const FlatTable& subgraph);

}  // namespace netloupe::mnn
