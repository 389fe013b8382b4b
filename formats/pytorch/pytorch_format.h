#pragma once

#include "formats/format.h"

namespace netloupe::pytorch {

Format format();

}  // namespace netloupe::pytorch
