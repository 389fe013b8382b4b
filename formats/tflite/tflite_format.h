#pragma once

#include "formats/format.h"

namespace netloupe::tflite {

Format format();

}  // namespace netloupe::tflite
