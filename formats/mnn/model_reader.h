#pragma once

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe::mnn {

Model readModel(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::mnn
