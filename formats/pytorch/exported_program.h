#pragma once

#include "formats/pytorch/checkpoints.h"

namespace netloupe::pytorch {

bool holdsExportedProgram(const Records& records);

/// What `torch.export.save` writes. Each program in it is an entry graph.
Model readExportedPrograms(const Records& records, const Progress& progress);

}  // namespace netloupe::pytorch
