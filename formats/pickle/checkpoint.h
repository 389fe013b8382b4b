#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// Gives the value that an object stands for, if it is a tensor of the framework at hand.
using ValueOf = std::function<std::optional<Value>(const Object&)>;

/// Adds a graph of all the tensors within `root`, named by their paths, such as "state_dict.conv.weight". Whatever else
/// lies beside them becomes metadata.
void readCheckpoint(Model& model, const Object& root, const ValueOf& valueOf, const Progress& progress);

}  // namespace netloupe::pickle
