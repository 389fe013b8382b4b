#pragma once

#include "formats/format.h"

namespace netloupe {

struct ArchivedModel {
    ByteRange file;
    const Format* format = nullptr;
    /// Names the other models in the archive, if there are any.
    std::optional<Warning> warning;
};

/// The surest model in the archive; among equals, one that has parts, or else the largest. Throws Error if there is
/// none.
ArchivedModel findModelInArchive(const ByteRange& archive, const Progress& progress);

}  // namespace netloupe
