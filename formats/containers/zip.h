#pragma once

#include <vector>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

struct ArchivedFile {
    std::string name;
    ByteRange bytes;
};

/// The files of a zip archive, in order, without reading their content. Throws Error.
std::vector<ArchivedFile> readZip(const ByteRange& file, const Progress& progress = {});

/// Empty unless the bytes start like a zip archive. This also works on a truncated one.
std::string firstNameInZip(const ByteRange& file);

}  // namespace netloupe
