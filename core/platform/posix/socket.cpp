#include "core/platform/socket.h"

#include <cerrno>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace netloupe {
namespace {

bool isWorthRetrying(ssize_t result) {
    return result < 0 && (errno == EINTR || errno == EAGAIN);
}

bool waitUntilReady(int socket, short event, const WaitLimit& limit) {
    constexpr int millisecondsBetweenChecks = 20;
    pollfd watched{socket, event, 0};
    while (!limit.isReached()) {
        if (::poll(&watched, 1, millisecondsBetweenChecks) > 0) {
            return true;
        }
    }
    return false;
}

bool hangsUpWithin(int socket, int milliseconds) {
    pollfd watched{socket, POLLHUP, 0};
    return ::poll(&watched, 1, milliseconds) > 0;
}

}  // namespace

Socket Socket::toParent() {
    // A library of the parent may have had a pipe open just then, and would wait for ever for its end.
    constexpr int usualDescriptorLimit = 1024;
    for (int inherited = STDERR_FILENO + 1; inherited < usualDescriptorLimit; ++inherited) {
        ::close(inherited);
    }
    return Socket(STDIN_FILENO);
}

Socket::~Socket() {
    ::close(static_cast<int>(handle_));
}

bool Socket::send(std::span<const std::byte> bytes, const WaitLimit& limit) const {
    const auto socket = static_cast<int>(handle_);
    while (!bytes.empty() && waitUntilReady(socket, POLLOUT, limit)) {
        const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count > 0) {
            bytes = bytes.subspan(count);
        } else if (!isWorthRetrying(count)) {
            break;
        }
    }
    return bytes.empty();
}

bool Socket::receive(std::span<std::byte> bytes, const WaitLimit& limit) const {
    const auto socket = static_cast<int>(handle_);
    while (!bytes.empty() && waitUntilReady(socket, POLLIN, limit)) {
        const ssize_t count = ::recv(socket, bytes.data(), bytes.size(), MSG_DONTWAIT);
        if (count > 0) {
            bytes = bytes.subspan(count);
        } else if (!isWorthRetrying(count)) {
            break;
        }
    }
    return bytes.empty();
}

bool Socket::isOtherEndGone() const {
    return hangsUpWithin(static_cast<int>(handle_), 0);
}

void Socket::waitUntilOtherEndIsGone() const {
    constexpr int forever = -1;
    // A signal ends the wait early.
    while (!hangsUpWithin(static_cast<int>(handle_), forever)) {
    }
}

}  // namespace netloupe
