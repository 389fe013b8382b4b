#pragma once

#include <functional>
#include <span>
#include <streambuf>
#include <system_error>
#include <vector>

namespace netloupe {

/// Lets a stream write to a file, and remembers why that failed. It throws nothing, since C libraries do some of the
/// writing.
class OutputBuffer : public std::streambuf {
public:
    /// Fails by throwing std::system_error.
    using Append = std::function<void(std::span<const std::byte>)>;

    explicit OutputBuffer(Append append);

    /// The first one. Nothing is written after it.
    std::error_code failure() const { return failure_; }

protected:
    int sync() override;
    int_type overflow(int_type character) override;

private:
    void startAgain() { setp(pending_.data(), pending_.data() + pending_.size()); }

    Append append_;
    std::vector<char> pending_;
    std::error_code failure_;
};

}  // namespace netloupe
