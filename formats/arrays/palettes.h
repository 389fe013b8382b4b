#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"
#include "formats/binary/bit_stream.h"

namespace netloupe {

/// Gives `tensor` codes of 1 to 8 bits each, as uint8, or else the reason why not.
void attachCodes(Tensor& tensor, const ByteRange& bytes, std::int64_t bits, BitOrder order);

/// What the codes pick from a table. That is one list, or has an axis of groups for each axis of the codes, then the
/// entries, and then their length; entries longer than one lie along `vectorAxis`. Throws Error if these do not fit.
Tensor lookedUp(const TensorPtr& codes, const TensorPtr& table, std::int64_t vectorAxis = 0);

}  // namespace netloupe
