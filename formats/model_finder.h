#pragma once

#include <string>
#include <vector>

#include "core/model/errors.h"

namespace netloupe {

/// The models that someone means by these paths, each once: those directly in a folder, and for a side file the model
/// beside it that uses it. Any other path is kept, so that opening it says what is wrong. Throws only Cancelled.
std::vector<std::string> findModels(const std::vector<std::string>& paths, const Progress& progress = {});

/// The first few models that lie directly in a folder, by name.
std::vector<std::string> modelsIn(const std::string& folder, const Progress& progress);

}  // namespace netloupe
