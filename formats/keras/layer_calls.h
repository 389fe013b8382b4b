#pragma once

#include "core/model/attribute.h"
#include "formats/json/json_document.h"

namespace netloupe::keras {

/// A result of one call of a layer.
struct TensorName {
    std::string layer;
    std::int64_t call = 0;
    std::int64_t result = 0;
    /// Only Keras 3 stores it.
    ValueType type;
};

/// What a layer was given, on one of its calls.
struct LayerCall {
    /// Each with its keyword, or with none.
    std::vector<std::pair<std::string, TensorName>> tensors;
    Attributes others;
};

/// Takes an item of `inbound_nodes`, or a model's `input_layers` or `output_layers`, in the form of either Keras.
LayerCall readLayerCall(const JsonValue& record);
/// With a name for the batch, which Keras leaves open. Nothing unless it is a list.
std::optional<Shape> batchShapeIn(const JsonValue& sizes);
/// A tuple is a list, and an object has no keys that only serve loading.
AttributeValue readOption(const JsonValue& option, int depth = 0);

}  // namespace netloupe::keras
