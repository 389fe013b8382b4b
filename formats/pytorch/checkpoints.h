#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pytorch/records.h"

namespace netloupe::pytorch {

/// What `torch.save` wrote before version 1.6.
bool isLegacyCheckpoint(const Probe& probe);

/// What `torch.save` or `torch.jit.save` writes.
Model readCheckpoint(const Records& records, const Progress& progress);
Model readCheckpointFile(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::pytorch
