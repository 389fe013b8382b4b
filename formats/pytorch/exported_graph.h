#pragma once

#include <unordered_map>

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/json/json_document.h"

namespace netloupe::pytorch {

/// By the name of the input that stands for each.
using LiftedWeights = std::unordered_map<std::string, Value>;

/// Adds a graph of `torch.export`, and after it those that its nodes hold.
GraphId readExportedGraph(Model& model, const JsonValue& graph, const LiftedWeights& weights, const Progress& progress);

}  // namespace netloupe::pytorch
