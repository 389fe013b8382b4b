#include "app/layout_worker/channel.h"

namespace netloupe {

template <class T>
bool Channel::writeList(const std::vector<T>& list) {
    const std::size_t count = list.size();
    return socket_.send(std::as_bytes(std::span(&count, 1)), limit_) &&
           socket_.send(std::as_bytes(std::span(list)), limit_);
}

template <class T>
bool Channel::readList(std::vector<T>& list) {
    constexpr std::size_t longestList = 1U << 20U;
    std::size_t count = 0;
    if (!socket_.receive(std::as_writable_bytes(std::span(&count, 1)), limit_) || count > longestList) {
        return false;
    }
    list.resize(count);
    return socket_.receive(std::as_writable_bytes(std::span(list)), limit_);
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
