#pragma once

#include "formats/format.h"

namespace netloupe::numpy {

Format format();

}  // namespace netloupe::numpy
