#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pytorch/records.h"

namespace netloupe::pytorch {

/// What `torch.package` writes: source code, and any number of pickles that share their storages.
bool holdsPackage(const Records& records);

/// Of several pickles, each gives its path to the names of its tensors.
Model readPackage(const Records& records, const Progress& progress);

}  // namespace netloupe::pytorch
