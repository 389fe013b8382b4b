#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pickle/object.h"

namespace netloupe::megengine {

/// Adds a graph for each way in which the module was traced. Traced modules within it are drawn in place, as scopes.
void readTracedModule(Model& model, const pickle::Object& module, std::uint64_t fileSize, const Progress& progress);

}  // namespace netloupe::megengine
