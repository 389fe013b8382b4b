#pragma once

#include "formats/building/weight_stream.h"
#include "formats/ncnn/param_file.h"

namespace netloupe::ncnn {

/// Takes the layer's weights from the stream. Each value has the name of its port.
std::vector<Value> takeWeights(const LayerRecord& layer, WeightStream& stream);

}  // namespace netloupe::ncnn
