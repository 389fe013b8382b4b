#pragma once

#include "core/analysis/recording.h"

namespace netloupe::pairing {

/// A recorded value as real numbers. Codes are dequantised by the scale that the model gives them, or that was recorded
/// beside them. Other integers stay as they are.
TensorPtr recordedReals(const Recording& recording, const RecordedValue& value);

}  // namespace netloupe::pairing
