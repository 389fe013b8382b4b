#pragma once

#include <cstdint>

namespace netloupe::platform {

/// For a worker that a damaged file may send astray: bounds its memory, and the processor's time.
void limitOwnProcess(std::uint64_t bytes, unsigned seconds);

}  // namespace netloupe::platform
