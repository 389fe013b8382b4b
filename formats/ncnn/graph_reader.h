#pragma once

#include "core/model/model.h"
#include "formats/ncnn/param_file.h"

namespace netloupe::ncnn {

/// `weights` is the .bin file, if there is one.
void readGraph(Model& model, std::vector<LayerRecord> layers, const std::optional<ByteRange>& weights);

}  // namespace netloupe::ncnn
