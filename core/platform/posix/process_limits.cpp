#include "core/platform/process_limits.h"

#include <sys/resource.h>

namespace netloupe::platform {

void limitOwnProcess([[maybe_unused]] std::uint64_t bytes, unsigned seconds) {
    const rlimit time{seconds, seconds};
    ::setrlimit(RLIMIT_CPU, &time);
    // Sanitizers reserve terabytes.
#ifndef NETLOUPE_IS_SANITIZED
    const rlimit memory{bytes, bytes};
    ::setrlimit(RLIMIT_DATA, &memory);
#endif
}

}  // namespace netloupe::platform
