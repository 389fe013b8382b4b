#include "app/layout_worker/channel.h"

#include <cerrno>

#include <poll.h>
#include <sys/socket.h>

namespace netloupe {
namespace {

bool isWorthRetrying(ssize_t result) {
    return result < 0 && (errno == EINTR || errno == EAGAIN);
}

}  // namespace

bool Channel::awaitReady(short event) const {
    constexpr int millisecondsBetweenChecks = 20;
    pollfd watched{socket_, event, 0};
    while (!stop_.stop_requested() && Clock::now() < deadline_) {
        if (poll(&watched, 1, millisecondsBetweenChecks) > 0) {
            return true;
        }
    }
    return false;
}

bool Channel::write(std::span<const std::byte> bytes) {
    while (!bytes.empty() && awaitReady(POLLOUT)) {
        const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count > 0) {
            bytes = bytes.subspan(count);
        } else if (!isWorthRetrying(count)) {
            break;
        }
    }
    return bytes.empty();
}

bool Channel::read(std::span<std::byte> bytes) {
    while (!bytes.empty() && awaitReady(POLLIN)) {
        const ssize_t count = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
        if (count > 0) {
            bytes = bytes.subspan(count);
        } else if (!isWorthRetrying(count)) {
            break;
        }
    }
    return bytes.empty();
}

template <class T>
bool Channel::writeList(const std::vector<T>& list) {
    const std::size_t count = list.size();
    return write(std::as_bytes(std::span(&count, 1))) && write(std::as_bytes(std::span(list)));
}

template <class T>
bool Channel::readList(std::vector<T>& list) {
    constexpr std::size_t longestList = 1U << 20U;
    std::size_t count = 0;
    if (!read(std::as_writable_bytes(std::span(&count, 1))) || count > longestList) {
        return false;
    }
    list.resize(count);
    return read(std::as_writable_bytes(std::span(list)));
}

bool Channel::send(const Piece& piece) {
    return writeList(std::vector{piece.topPorts, piece.bottomPorts}) && writeList(piece.vertices) &&
           writeList(piece.edges);
}

bool Channel::send(const Placement& placement) {
    return writeList(placement);
}

std::optional<Piece> Channel::receivePiece() {
    Piece piece;
    std::vector<std::int32_t> ports;
    if (!readList(ports) || ports.size() != 2 || !readList(piece.vertices) || !readList(piece.edges)) {
        return std::nullopt;
    }
    piece.topPorts = ports[0];
    piece.bottomPorts = ports[1];
    return piece;
}

std::optional<Placement> Channel::receivePlacement() {
    Placement placement;
    return readList(placement) ? std::optional(std::move(placement)) : std::nullopt;
}

}  // namespace netloupe
