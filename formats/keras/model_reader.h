#pragma once

#include "core/model/model.h"
#include "formats/keras/layer_weights.h"

namespace netloupe::keras {

/// `record` has a `class_name` and a `config`. The weights that no layer takes are stored values of the main graph.
void readModel(Model& model, const JsonValue& record, WeightPool& weights, const Progress& progress);

}  // namespace netloupe::keras
