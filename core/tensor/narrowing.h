#pragma once

#include "core/model/tensor.h"

namespace netloupe {

/// The values after rounding to float16, bfloat16 or float32, as float32. Nothing is read yet.
TensorPtr narrowed(const TensorPtr& source, ElementType type);

}  // namespace netloupe
