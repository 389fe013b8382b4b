#pragma once

#include "formats/containers/container.h"

namespace netloupe {

/// Whether the file starts like a zip or tar archive, or like the output of gzip, bzip2, xz or zstd.
bool isPacked(const ByteRange& file);

/// The files in it, each of which finds its side files among the others. What is compressed goes to a temporary file
/// without a name. Throws Error.
ContainerPtr unpack(const ByteRange& file, const Progress& progress);

}  // namespace netloupe
