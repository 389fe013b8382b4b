#pragma once

#include <string_view>

#include "formats/containers/container.h"

namespace netloupe {

/// The files of a zip archive, in its order. Only what is read gets inflated, but opening a file with any other
/// compression unpacks them all. Throws Error.
ContainerPtr openZip(const ByteRange& file, const Progress& progress = {});

/// Given the first bytes of a file, so that it also works on a truncated one. Empty unless they start a zip archive.
std::string_view firstNameInZip(std::string_view head);

}  // namespace netloupe
