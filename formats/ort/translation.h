#pragma once

#include "formats/flat/flat_buffer.h"
#include "formats/onnx/model_reader.h"

namespace netloupe::ort {

/// The format is ONNX in other words, so its tables become ONNX's records, for ONNX's reader. Weights stay in the file.
SkippedPayloads translateModel(const FlatTable& table, onnx::wire::ModelRecord& record, const Progress& progress);

}  // namespace netloupe::ort
