#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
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

}  // namespace netloupe
