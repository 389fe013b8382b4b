#pragma once

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe::tflite {

Model readModel(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::tflite
