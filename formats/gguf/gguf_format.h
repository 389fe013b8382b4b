#pragma once

#include "formats/format.h"

namespace netloupe::gguf {

Format format();

}  // namespace netloupe::gguf
