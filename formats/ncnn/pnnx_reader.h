#pragma once

#include "core/model/model.h"
#include "formats/ncnn/param_file.h"

namespace netloupe::ncnn {

/// PNNX has ncnn's lines, PyTorch's operators with their parameters by name, and its weights in a zip archive.
void readPnnxGraph(Model& model, const std::vector<LayerRecord>& layers, const std::optional<ByteRange>& weights);

}  // namespace netloupe::ncnn
