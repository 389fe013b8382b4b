#pragma once

#include "formats/format.h"

namespace netloupe::safetensors {

Format format();

}  // namespace netloupe::safetensors
