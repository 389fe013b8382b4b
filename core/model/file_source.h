#pragma once

#include <string>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

/// Throws Error unless `path` is a regular file that can be read.
SourcePtr openFile(const std::string& path);

/// Throws Error if the path starts from a working folder that has been deleted.
void requireWorkingFolder(const std::string& path);

}  // namespace netloupe
