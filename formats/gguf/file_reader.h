#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::gguf {

/// One file, whether or not it is a part of a split model.
Model readOneFile(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::gguf
