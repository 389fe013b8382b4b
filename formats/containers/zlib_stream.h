#pragma once

#include <functional>
#include <span>

#include "core/model/source.h"

namespace netloupe {

/// Whether the file starts with zlib's own header and sound data. joblib writes that, and libarchive does not read it.
bool isZlibStream(const ByteRange& file);

/// Gives all that it stands for to `write`, a piece at a time. Throws FormatError.
void inflateZlibStream(const ByteRange& file, const std::function<void(std::span<const char>)>& write);

}  // namespace netloupe
