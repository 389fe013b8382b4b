#pragma once

#include "core/model/model.h"

namespace netloupe {

/// By graph: whether it is `start`, or lies within or is called by one that is marked.
std::vector<bool> graphsUsedBy(const Model& model, GraphId start);

}  // namespace netloupe
