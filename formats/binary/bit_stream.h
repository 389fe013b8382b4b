#pragma once

#include <vector>

#include "core/model/source.h"

namespace netloupe {

enum class BitOrder : bool { HighFirst, LowFirst };

/// Reads fields of up to 32 bits that run across bytes. Reading past the end throws FormatError.
class BitStream {
public:
    BitStream(ByteRange bytes, BitOrder order) : bytes_(std::move(bytes)), order_(order) {}

    std::uint32_t take(unsigned width);
    void seek(std::uint64_t bit) { position_ = bit; }
    std::uint64_t position() const { return position_; }
    std::uint64_t remaining() const { return 8 * bytes_.size() - std::min(position_, 8 * bytes_.size()); }

private:
    ByteRange bytes_;
    BitOrder order_;
    std::uint64_t position_ = 0;
    std::uint64_t windowStart_ = 0;
    std::vector<std::byte> window_;
};

/// Bits that an index into `count` things needs.
unsigned bitsToIndex(std::uint64_t count);

}  // namespace netloupe
