#include "core/platform/child_process.h"

#include <random>
#include <vector>

#include "core/platform/windows/win32.h"

namespace netloupe {
namespace {

using platform::win32::Handle;

struct PipeEnds {
    Handle parent;
    Handle child;
};

/// Only a pipe with a name goes both ways, and can be waited for with a limit. It admits one client, which is ours.
PipeEnds makePipe() {
    constexpr DWORD bufferBytes = 1U << 16U;
    const std::wstring name = LR"(\\.\pipe\netloupe-)" + std::to_wstring(::GetCurrentProcessId()) + L'-' +
                              std::to_wstring(std::random_device()());
    PipeEnds ends;
    ends.parent = platform::win32::owned(
        ::CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                           PIPE_REJECT_REMOTE_CLIENTS, 1, bufferBytes, bufferBytes, 0, nullptr));
    SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
    if (ends.parent) {
        ends.child = platform::win32::owned(::CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inherited,
                                                          OPEN_EXISTING, FILE_FLAG_OVERLAPPED, nullptr));
    }
    return ends;
}

/// Its processes end when this one does, however that happens.
HANDLE jobOfChildren() {
    static HANDLE job = [] {
        HANDLE made = ::CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        ::SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
        return made;
    }();
    return job;
}

/// Null on failure. It inherits nothing else, since other threads may be making pipes for other children.
Handle startWithInput(const std::filesystem::path& program, HANDLE input) {
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof(start);
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    start.StartupInfo.hStdInput = input;
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    ::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    ::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &input, sizeof(input),
                                nullptr, nullptr);
    PROCESS_INFORMATION started{};
    ::CreateProcessW(platform::win32::systemPath(program).c_str(), nullptr, nullptr, nullptr, TRUE,
                     DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo, &started);
    ::DeleteProcThreadAttributeList(start.lpAttributeList);
    const Handle thread(started.hThread);
    return Handle(started.hProcess);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other systems need a copy
std::unique_ptr<ChildProcess> ChildProcess::start(std::string path) {
    PipeEnds ends = makePipe();
    Handle process = ends.child ? startWithInput(path, ends.child.get()) : nullptr;
    if (!process) {
        return nullptr;
    }
    ::AssignProcessToJobObject(jobOfChildren(), process.get());
    return std::unique_ptr<ChildProcess>(new ChildProcess(platform::win32::numberOf(process.release()),
                                                          platform::win32::numberOf(ends.parent.release())));
}

ChildProcess::~ChildProcess() {
    const Handle process(platform::win32::handleOf(process_));
    ::TerminateProcess(process.get(), EXIT_FAILURE);
}

}  // namespace netloupe
