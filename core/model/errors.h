#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

namespace netloupe {

/// Something that the user can be told: the message is a phrase without the file's name.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file's content is not what its format requires.
class FormatError : public Error {
public:
    explicit FormatError(const std::string& message) : Error(message) {}
    FormatError(std::uint64_t offset, const std::string& message) : Error(message), offset_(offset) {}

    std::optional<std::uint64_t> offset() const { return offset_; }

private:
    std::optional<std::uint64_t> offset_;
};

/// Unwinds work that is no longer wanted. It is no Error, so that handlers for bad data let it pass.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

/// How long work is cancelled and followed.
struct Progress {
    std::stop_token stop;
    /// Takes the share that is done, from 0 to 1. May be empty.
    std::function<void(double)> onReport;

    void throwIfCancelled() const { netloupe::throwIfCancelled(stop); }
    /// Also throws Cancelled.
    void report(double share) const {
        throwIfCancelled();
        if (onReport) {
            onReport(share);
        }
    }
};

}  // namespace netloupe
