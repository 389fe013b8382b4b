#pragma once

#include <memory>
#include <string>

#include "core/platform/socket.h"

namespace netloupe {

/// A running program that talks only over a socket: what it prints is dropped. It is killed when this object goes.
class ChildProcess {
public:
    /// Null if it cannot be started.
    static std::unique_ptr<ChildProcess> start(std::string path);

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// The child has the other end as Socket::toParent().
    const Socket& socket() const { return socket_; }

private:
    ChildProcess(std::intptr_t process, std::intptr_t socket) : process_(process), socket_(socket) {}

    std::intptr_t process_;
    Socket socket_;
};

}  // namespace netloupe
