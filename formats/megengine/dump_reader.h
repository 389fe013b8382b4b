#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "core/model/source.h"

namespace netloupe::megengine {

/// Judges by the first 12 bytes.
bool isDump(std::string_view head);

/// Adds the graph that was dumped at the start of `bytes`, in either version, and returns the size of that dump.
std::uint64_t readDump(Model& model, const ByteRange& bytes, const Progress& progress);

}  // namespace netloupe::megengine
