#pragma once

#include <cstdint>
#include <vector>

#include "core/model/value.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::tflite {

/// Lays the scales and zero points of a tensor out as its blockwise or multi-axis `details` say. Parts that do not fit
/// have that as their problem.
Quantization arrangedAs(const FlatTable& details, Quantization parts, const std::vector<std::int64_t>& shape);

}  // namespace netloupe::tflite
