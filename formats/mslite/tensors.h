#pragma once

#include "formats/building/data_problems.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mslite {

/// One entry of `allTensors`. Per-channel scales lie along `channelAxis` if their count fits there.
Value readTensor(const FlatTable& table, std::int64_t channelAxis, const Source& file, DataProblems& problems,
                 const Place& place);

}  // namespace netloupe::mslite
