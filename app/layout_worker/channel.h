#pragma once

#include <optional>
#include <vector>

#include "core/layout/piece.h"
#include "core/platform/socket.h"

namespace netloupe {

/// What the program and a layout worker say to each other. Both come from one build, so records go as they are in
/// memory. Every call fails if the other end is gone or the limit is reached.
class Channel {
public:
    explicit Channel(const Socket& socket, WaitLimit limit = {}) : socket_(socket), limit_(std::move(limit)) {}

    bool send(const Piece& piece);
    bool send(const Placement& placement);
    std::optional<Piece> receivePiece();
    std::optional<Placement> receivePlacement();

private:
    template <class T>
    bool writeList(const std::vector<T>& list);
    template <class T>
    bool readList(std::vector<T>& list);

    const Socket& socket_;
    WaitLimit limit_;
};

}  // namespace netloupe
