#pragma once

#include <map>

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe::pytorch {

/// A zip archive, by names without the one folder that PyTorch puts them in.
using Records = std::map<std::string, ByteRange>;

Records recordsIn(const ByteRange& file, const Progress& progress);
bool isBigEndian(const Records& records);

/// What `torch.save` wrote before version 1.6.
bool isLegacyCheckpoint(const ByteRange& file);

/// What `torch.save` or `torch.jit.save` writes.
Model readCheckpoint(const Records& records, const Progress& progress);
Model readCheckpointFile(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::pytorch
