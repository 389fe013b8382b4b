#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/containers/probe.h"

namespace netloupe::pytorch {

/// What `torch.save` wrote in the first releases.
bool isTarCheckpoint(const Probe& probe);

Model readTarCheckpoint(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::pytorch
