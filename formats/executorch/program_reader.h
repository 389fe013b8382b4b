#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::executorch {

/// Each method is an entry graph, and each instruction a node.
Model readProgram(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::executorch
