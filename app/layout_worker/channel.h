#pragma once

#include <chrono>
#include <optional>
#include <stop_token>

#include "core/layout/piece.h"

namespace netloupe {

/// One end of the socket between the program and a layout worker. Both come from one build, so records go as they
/// are in memory. Every call fails if the other end is gone, the deadline passes or a stop is requested.
class Channel {
public:
    using Clock = std::chrono::steady_clock;

    explicit Channel(int socket, Clock::time_point deadline = Clock::time_point::max(), std::stop_token stop = {})
        : socket_(socket), deadline_(deadline), stop_(std::move(stop)) {}

    bool send(const Piece& piece);
    bool send(const Placement& placement);
    std::optional<Piece> receivePiece();
    std::optional<Placement> receivePlacement();

private:
    bool awaitReady(short event) const;
    bool write(std::span<const std::byte> bytes);
    bool read(std::span<std::byte> bytes);
    template <class T>
    bool writeList(const std::vector<T>& list);
    template <class T>
    bool readList(std::vector<T>& list);

    int socket_;
    Clock::time_point deadline_;
    std::stop_token stop_;
};

}  // namespace netloupe
