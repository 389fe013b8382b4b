#pragma once

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

/// What a file is and what to do about it, if it is plainly something that no reader takes.
std::optional<std::string> whyUnreadable(const ByteRange& file);

/// The best that can be said of any other file that no reader claims.
FormatError describeUnrecognised(const ByteRange& file);

}  // namespace netloupe
