#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::mslite {

/// `isEarly` is for a file from before the identifier MSL2.
Model readModel(const ByteRange& file, bool isEarly, const Progress& progress);

}  // namespace netloupe::mslite
