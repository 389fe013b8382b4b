#pragma once

#include "core/analysis/profile.h"
#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// Who writes the traces that are read.
inline constexpr std::string_view profileWriterName = "ONNX Runtime";

/// Reads the JSON trace that ONNX Runtime writes. Throws Error, also if none of it concerns the model.
Profile readProfile(const ByteRange& trace, const Model& model, const Progress& progress = {});

}  // namespace netloupe
