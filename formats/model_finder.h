#pragma once

#include <string>
#include <vector>

#include "core/model/progress.h"

namespace netloupe {

/// The models that someone means by these paths, each once: the only one in a folder, and for a file of weights the
/// model beside it that uses it. Any other path is kept, so that opening it says what is wrong or offers a choice. No
/// model is read. Throws only Cancelled.
std::vector<std::string> findModels(const std::vector<std::string>& paths, const Progress& progress = {});

}  // namespace netloupe
