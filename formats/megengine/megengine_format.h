#pragma once

#include "formats/format.h"

namespace netloupe::megengine {

Format format();

}  // namespace netloupe::megengine
