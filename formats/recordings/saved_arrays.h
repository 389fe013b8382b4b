#pragma once

#include "core/analysis/recording.h"

namespace netloupe {

/// Any file of named tensors, or a folder with a `.npy` file for each. No elements are read. Throws Error or Cancelled.
SavedArrays readSavedArrays(const std::string& path, const Progress& progress = {});

}  // namespace netloupe
