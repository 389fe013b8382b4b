#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::mnn {

/// For the layout NC4HW4: gives `tensor` its elements in their logical order, without the padding. False if the bytes
/// are not that many.
bool attachPackedChannels(Tensor& tensor, const ByteRange& bytes);

}  // namespace netloupe::mnn
