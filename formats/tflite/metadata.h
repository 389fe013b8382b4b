#pragma once

#include "core/model/progress.h"
#include "formats/tflite/tensors.h"

namespace netloupe::tflite {

/// The named buffers of the file, and the description of the model that one of them can hold.
void readMetadata(Model& model, const FlatTable& root, const TensorTable& tensors);

/// Labels and vocabularies travel in a zip archive at the end of the file.
void readAppendedFiles(Model& model, const ByteRange& file, const Progress& progress);

}  // namespace netloupe::tflite
