#pragma once

#include <array>
#include <cstdint>

#include "core/model/element_type.h"

namespace netloupe {

float halfToFloat(std::uint16_t bits);
float bfloat16ToFloat(std::uint16_t bits);

/// The value of every bit pattern of a float type of 8 bits or fewer.
const std::array<float, 256>& smallFloatTable(ElementType type);

}  // namespace netloupe
