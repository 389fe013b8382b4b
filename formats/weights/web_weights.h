#pragma once

#include "core/model/model.h"
#include "formats/containers/model_folder.h"
#include "formats/json/json_document.h"

namespace netloupe {

/// The tensors that a TensorFlow.js model lists in its `weightsManifest`, in that order. Throws FormatError.
std::vector<Value> readWebWeights(const JsonValue& manifest, const ModelFolder& folder);
/// The files that such a model names; none for any other file.
std::vector<std::string> webWeightFilesOf(const Probe& probe, const Progress& progress);

}  // namespace netloupe
