#pragma once

#include <optional>

#include "core/model/source.h"

namespace netloupe {

/// "a Git LFS pointer to ...", with what to do, if the file is one.
std::optional<std::string> describeLfsPointer(const ByteRange& file);

}  // namespace netloupe
