#include "core/platform/peak_memory.h"

#include <sys/resource.h>

#include "core/platform/system.h"

namespace netloupe {

std::uint64_t peakMemoryKibibytes() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    // macOS counts bytes.
    return static_cast<std::uint64_t>(usage.ru_maxrss) / (platform::isMacos ? 1024 : 1);
}

}  // namespace netloupe
