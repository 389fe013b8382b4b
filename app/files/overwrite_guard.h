#pragma once

#include "core/model/model.h"

namespace netloupe {

/// Throws Error if writing to `path` would replace the model's file or one of its side files.
void refuseToOverwrite(const Model& model, const std::string& path);
/// The same for another file that is read, such as the user's own figures.
void refuseToOverwriteInput(const std::string& inputPath, const std::string& path);

/// The same for a file that is not loaded, and perhaps cannot be.
void refuseToOverwriteModelFile(const std::string& modelPath, const std::string& path);

}  // namespace netloupe
