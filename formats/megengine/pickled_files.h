#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::megengine {

/// A traced module or a checkpoint.
Model readPickle(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::megengine
