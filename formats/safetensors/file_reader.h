#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe::safetensors {

/// One file, whether or not it is a shard of a larger model.
Model readShard(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::safetensors
