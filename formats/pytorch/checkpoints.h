#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pytorch/records.h"

namespace netloupe::pytorch {

/// What `torch.save` or `torch.jit.save` writes.
Model readCheckpoint(const Records& records, const Progress& progress);
Model readCheckpointFile(const ByteRange& file, const Progress& progress);

/// What `pickle.dump` or `joblib.dump` writes, with or without PyTorch's tensors. Throws Error if it holds no tensor.
Model readPlainPickle(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::pytorch
