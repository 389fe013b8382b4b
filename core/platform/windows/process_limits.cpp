#include "core/platform/process_limits.h"

#include "core/platform/windows/win32.h"

namespace netloupe::platform {

void limitOwnProcess(std::uint64_t bytes, unsigned seconds) {
    constexpr std::int64_t ticksInSecond = 10'000'000;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = seconds * ticksInSecond;
    limits.ProcessMemoryLimit = bytes;
    const win32::Handle job(::CreateJobObjectW(nullptr, nullptr));
    ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    ::AssignProcessToJobObject(job.get(), ::GetCurrentProcess());
}

}  // namespace netloupe::platform
