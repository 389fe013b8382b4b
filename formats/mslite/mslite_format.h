#pragma once

#include "formats/format.h"

namespace netloupe::mslite {

Format format();

}  // namespace netloupe::mslite
