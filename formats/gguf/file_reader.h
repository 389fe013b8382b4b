#pragma once

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe::gguf {

/// One file, whether or not it is a part of a split model.
Model readOneFile(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::gguf
