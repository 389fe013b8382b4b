#pragma once

#include <QString>

#include "core/model/errors.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Writes the file whole or not at all. Throws Error or Cancelled.
void saveNpy(const Tensor& tensor, const QString& path, const Watch& watch);

}  // namespace netloupe
