#pragma once

#include <string>

#include "core/model/value.h"

namespace netloupe {

/// Such as "real = 0.5 × (q − 3)", or "real = scale[i] × q, with i along axis 0".
std::string quantizationFormula(const Quantization& quantization);

}  // namespace netloupe
