#pragma once

#include <algorithm>
#include <cstdint>

namespace netloupe::pickle {

/// Bytes of memory that may still be spent. A few bytes of a pickle can recall an object of any size, so what is copied
/// from objects is counted.
class Allowance {
public:
    explicit Allowance(std::uint64_t bytes) : left_(bytes) {}

    std::uint64_t left() const { return left_; }
    void add(std::uint64_t bytes) { left_ += bytes; }

    /// False, and nothing is left, if there were too few.
    bool spend(std::uint64_t bytes) {
        const bool isEnough = bytes <= left_;
        left_ -= std::min(bytes, left_);
        return isEnough;
    }

private:
    std::uint64_t left_;
};

}  // namespace netloupe::pickle
