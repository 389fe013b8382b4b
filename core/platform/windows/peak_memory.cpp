#include "core/platform/peak_memory.h"

#include "core/platform/windows/win32.h"

// It needs the header above.
#include <psapi.h>

namespace netloupe {

std::uint64_t peakMemoryKibibytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof(counters));
    return counters.PeakWorkingSetSize / 1024;
}

}  // namespace netloupe
