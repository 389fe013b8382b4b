#pragma once

#include <cstdint>

namespace netloupe {

/// The most memory that this process has had resident.
std::uint64_t peakMemoryKibibytes();

}  // namespace netloupe
