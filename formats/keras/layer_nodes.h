#pragma once

#include "core/model/node.h"
#include "formats/json/json_document.h"

namespace netloupe::keras {

/// The layer with its options and its meaning, and without inputs or outputs.
Node nodeOfLayer(const JsonValue& layer);
/// What an input layer, or the first layer of a sequential model, says of its input.
ValueType inputTypeOf(const JsonValue& layer);

}  // namespace netloupe::keras
