#pragma once

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

/// The error for a file that no reader claims.
FormatError describeUnrecognised(const ByteRange& file);

}  // namespace netloupe
