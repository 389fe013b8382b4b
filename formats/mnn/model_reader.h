#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::mnn {

Model readModel(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::mnn
