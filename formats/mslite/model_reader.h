#pragma once

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe::mslite {

/// `isEarly` is for a file from before the identifier MSL2.
Model readModel(const ByteRange& file, bool isEarly, const Progress& progress);

}  // namespace netloupe::mslite
