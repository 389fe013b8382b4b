#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/graph.h"

namespace netloupe::pytorch {

/// By their paths, such as "linear.weight".
using StoredWeights = std::map<std::string, Value>;

/// Whether some lie within the tensor of that path, as "weight.scale" within "weight".
bool hasPartsOf(const StoredWeights& stored, const std::string& path);

/// A weight of a subclass of tensors is stored as the tensors within it. This moves those into the graph: each to the
/// result of the node that takes it out, or else to a value of its own. `wrappers` has the paths of such weights.
void addInnerTensors(Graph& graph, const std::vector<std::string>& wrappers, StoredWeights& stored);

}  // namespace netloupe::pytorch
