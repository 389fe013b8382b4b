#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::tflite {

Model readModel(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::tflite
