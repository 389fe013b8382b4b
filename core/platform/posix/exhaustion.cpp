#include "core/platform/exhaustion.h"

#include <array>
#include <csignal>
#include <cstring>
#include <exception>
#include <new>

#include <sys/mman.h>
#include <unistd.h>

namespace netloupe::platform {

namespace {

const char* exhaustionLine = nullptr;
int exhaustionStatus = 0;
std::terminate_handler usualTermination = nullptr;
std::array<struct sigaction, NSIG> usualActions{};

[[noreturn]] void exitForLackOfMemory() {
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, exhaustionLine, std::strlen(exhaustionLine));
    ::_exit(exhaustionStatus);
}

bool isMemoryExhausted() {
    // More than a library asks for at once: a thread's stack, a plugin, or a strip of a picture.
    constexpr std::size_t size = std::size_t{32} << 20U;
    void* const block = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        return true;
    }
    ::munmap(block, size);
    return false;
}

void onCrash(int signal) {
    exitIfMemoryIsExhausted();
    // It has another cause, which a debugger or a sanitiser should get to see.
    ::sigaction(signal, &usualActions[signal], nullptr);
    static_cast<void>(std::raise(signal));
}

void onTermination() {
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) {
            std::rethrow_exception(uncaught);
        }
    } catch (const std::bad_alloc&) {
        exitForLackOfMemory();
    } catch (...) {
        exitIfMemoryIsExhausted();
    }
    usualTermination();
}

/// The main thread's stack needs memory to grow, so its handler runs on another.
void reserveSignalStack() {
    static std::array<char, 1U << 16U> bytes;
    stack_t stack{};
    if (::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack = {.ss_sp = bytes.data(), .ss_flags = 0, .ss_size = bytes.size()};
        ::sigaltstack(&stack, nullptr);
    }
}

}  // namespace

void explainCrashesFromLackOfMemory(const char* line, int status) {
    exhaustionLine = line;
    exhaustionStatus = status;
    usualTermination = std::set_terminate(onTermination);
    reserveSignalStack();
    struct sigaction action {};
    action.sa_handler = onCrash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGABRT}) {
        ::sigaction(signal, &action, &usualActions[signal]);
    }
}

void exitIfMemoryIsExhausted() {
    if (exhaustionLine != nullptr && isMemoryExhausted()) {
        exitForLackOfMemory();
    }
}

void surviveFileSizeLimit() {
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace netloupe::platform
