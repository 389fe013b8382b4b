#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Gives `tensor` its strings, or else the reason why not. `bytes` holds a count, then one more offset than that, then
/// the strings, as in TensorFlow Lite and MindSpore Lite.
void attachOffsetStrings(Tensor& tensor, const ByteRange& bytes);

}  // namespace netloupe
