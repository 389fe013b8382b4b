#pragma once

#include "formats/format.h"

namespace netloupe::ort {

Format format();

}  // namespace netloupe::ort
