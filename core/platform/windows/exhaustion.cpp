#include "core/platform/exhaustion.h"

#include <cstring>
#include <exception>

#include "core/platform/windows/win32.h"

namespace netloupe::platform {
namespace {

const char* exhaustionLine = nullptr;
int exhaustionStatus = 0;
std::terminate_handler usualTermination = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER usualFilter = nullptr;

bool isMemoryExhausted() {
    // More than a library asks for at once.
    constexpr std::size_t size = std::size_t{32} << 20U;
    void* const block = ::VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return block == nullptr || ::VirtualFree(block, 0, MEM_RELEASE) == 0;
}

LONG WINAPI onCrash(EXCEPTION_POINTERS* crash) {
    exitIfMemoryIsExhausted();
    return usualFilter != nullptr ? usualFilter(crash) : EXCEPTION_CONTINUE_SEARCH;
}

void onTermination() {
    exitIfMemoryIsExhausted();
    usualTermination();
}

}  // namespace

void explainCrashesFromLackOfMemory(const char* line, int status) {
    exhaustionLine = line;
    exhaustionStatus = status;
    usualTermination = std::set_terminate(onTermination);
    usualFilter = ::SetUnhandledExceptionFilter(onCrash);
}

void exitIfMemoryIsExhausted() {
    if (exhaustionLine != nullptr && isMemoryExhausted()) {
        DWORD written = 0;
        ::WriteFile(::GetStdHandle(STD_ERROR_HANDLE), exhaustionLine, static_cast<DWORD>(std::strlen(exhaustionLine)),
                    &written, nullptr);
        ::TerminateProcess(::GetCurrentProcess(), exhaustionStatus);
    }
}

void surviveFileSizeLimit() {}

}  // namespace netloupe::platform
