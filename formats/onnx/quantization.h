#pragma once

#include "core/model/model.h"
#include "formats/onnx/node_describer.h"

namespace netloupe::onnx {

/// ONNX keeps a weight's scales apart from it, as further inputs of the operator that dequantises it. This notes them
/// on the value, and gives the model its decoder of inputs.
void attachQuantization(Model& model, const NodeDescriber& nodes);

}  // namespace netloupe::onnx
