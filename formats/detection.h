#pragma once

#include "formats/format.h"

namespace netloupe {

/// A model's file, which may have come out of an archive, and its reader.
struct Detection {
    ByteRange file;
    const Format* format = nullptr;
    std::vector<Warning> warnings;
};

/// Judges by a few bytes. Null if no reader claims the file.
const Format* formatOf(const ByteRange& file);

/// Also looks into archives. Throws Error, saying what the file seems to be, if there is no model.
Detection detect(const ByteRange& file, const Progress& progress);

}  // namespace netloupe
