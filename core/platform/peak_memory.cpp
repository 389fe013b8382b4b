#include "core/platform/peak_memory.h"

#include <sys/resource.h>

namespace netloupe {

std::uint64_t peakMemoryKibibytes() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_maxrss);
}

}  // namespace netloupe
