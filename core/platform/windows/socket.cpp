#include "core/platform/socket.h"

#include <algorithm>

#include "core/platform/windows/win32.h"

namespace netloupe {
namespace {

/// `start` begins a read or a write of that many bytes. Returns how many have passed, which is 0 on failure.
template <class Start>
std::size_t transfer(HANDLE pipe, std::size_t size, const WaitLimit& limit, Start start) {
    constexpr DWORD millisecondsBetweenChecks = 20;
    const platform::win32::Handle done(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED pending{};
    pending.hEvent = done.get();
    if (!done || limit.isReached()) {
        return 0;
    }
    if (start(static_cast<DWORD>(std::min(size, platform::win32::largestTransfer)), &pending) == 0) {
        if (::GetLastError() != ERROR_IO_PENDING) {
            return 0;
        }
        while (::WaitForSingleObject(done.get(), millisecondsBetweenChecks) == WAIT_TIMEOUT) {
            if (limit.isReached()) {
                ::CancelIoEx(pipe, &pending);
            }
        }
    }
    DWORD count = 0;
    return ::GetOverlappedResult(pipe, &pending, &count, TRUE) != 0 ? count : 0;
}

}  // namespace

Socket Socket::toParent() {
    // The parent reports a crash, so Windows must not open a dialog about it.
    ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return Socket(platform::win32::numberOf(::GetStdHandle(STD_INPUT_HANDLE)));
}

Socket::~Socket() {
    ::CloseHandle(platform::win32::handleOf(handle_));
}

bool Socket::send(std::span<const std::byte> bytes, const WaitLimit& limit) const {
    HANDLE pipe = platform::win32::handleOf(handle_);
    const auto write = [&](DWORD size, OVERLAPPED* pending) {
        return ::WriteFile(pipe, bytes.data(), size, nullptr, pending);
    };
    for (std::size_t count = 1; !bytes.empty() && count > 0; bytes = bytes.subspan(count)) {
        count = transfer(pipe, bytes.size(), limit, write);
    }
    return bytes.empty();
}

bool Socket::receive(std::span<std::byte> bytes, const WaitLimit& limit) const {
    HANDLE pipe = platform::win32::handleOf(handle_);
    const auto read = [&](DWORD size, OVERLAPPED* pending) {
        return ::ReadFile(pipe, bytes.data(), size, nullptr, pending);
    };
    for (std::size_t count = 1; !bytes.empty() && count > 0; bytes = bytes.subspan(count)) {
        count = transfer(pipe, bytes.size(), limit, read);
    }
    return bytes.empty();
}

bool Socket::isOtherEndGone() const {
    return ::PeekNamedPipe(platform::win32::handleOf(handle_), nullptr, 0, nullptr, nullptr, nullptr) == 0;
}

void Socket::waitUntilOtherEndIsGone() const {
    // A pipe signals nothing. There is no hurry, since a child's job ends it together with its parent.
    constexpr DWORD millisecondsBetweenChecks = 1000;
    while (!isOtherEndGone()) {
        ::Sleep(millisecondsBetweenChecks);
    }
}

}  // namespace netloupe
