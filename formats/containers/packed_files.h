#pragma once

#include "formats/containers/container.h"

namespace netloupe {

/// Whether the file starts like the output of gzip, bzip2, xz, lzma, lz4, zstd or zlib.
bool isCompressed(const ByteRange& file);

/// Whether it is compressed, or starts like a zip or tar archive.
bool isPacked(const ByteRange& file);

/// Given the first bytes of a file. Empty unless they start a tar archive.
std::string_view firstNameInTar(std::string_view head);

/// The files in it, each of which finds its side files among the others. What is compressed goes to a temporary file
/// without a name. Throws Error.
ContainerPtr unpack(const ByteRange& file, const Progress& progress);

}  // namespace netloupe
