#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>

namespace netloupe {

/// When to give up waiting. By default, never.
struct WaitLimit {
    using Clock = std::chrono::steady_clock;

    Clock::time_point deadline = Clock::time_point::max();
    std::stop_token stop;

    bool isReached() const { return stop.stop_requested() || Clock::now() >= deadline; }
};

/// One end of the stream of bytes between a process and its child.
class Socket {
public:
    /// For a program that ChildProcess has started, before it opens anything.
    static Socket toParent();

    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    /// These two fail if the other end is gone, or the limit is reached, before all the bytes have passed.
    bool send(std::span<const std::byte> bytes, const WaitLimit& limit) const;
    bool receive(std::span<std::byte> bytes, const WaitLimit& limit) const;

    bool isOtherEndGone() const;
    void waitUntilOtherEndIsGone() const;

private:
    friend class ChildProcess;
    explicit Socket(std::intptr_t handle) : handle_(handle) {}

    std::intptr_t handle_;
};

}  // namespace netloupe
