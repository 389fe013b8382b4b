#pragma once

#include <string>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

/// Throws Error unless `path` is a regular file that can be read.
SourcePtr openFile(const std::string& path);

}  // namespace netloupe
