#include "formats/binary/bit_stream.h"

#include <bit>
#include <cstring>

#include "core/model/errors.h"

namespace netloupe {

std::uint32_t BitStream::take(unsigned width) {
    constexpr std::uint64_t windowSize = 16384;
    if (width > 32 || width > remaining()) {
        throw FormatError(bytes_.offset() + bytes_.size(),
                          width > 32 ? "a packed field is wider than 32 bits" : "the packed data ends too soon");
    }
    if (width == 0) {
        return 0;
    }
    const std::uint64_t byte = position_ / 8;
    std::uint64_t word = 0;
    if (byte < windowStart_ || byte + sizeof(word) > windowStart_ + window_.size()) {
        const std::uint64_t count = std::min(windowSize, bytes_.size() - byte);
        // Zeros follow the last byte, so that a whole word can always be loaded.
        window_.assign(count + (byte + count == bytes_.size() ? sizeof(word) : 0), std::byte{0});
        windowStart_ = byte;
        bytes_.read(byte, std::span(window_).first(count));
    }
    std::memcpy(&word, &window_[byte - windowStart_], sizeof(word));
    word =
        order_ == BitOrder::LowFirst ? word >> position_ % 8 : __builtin_bswap64(word) >> (64 - width - position_ % 8);
    position_ += width;
    return static_cast<std::uint32_t>(word & ((std::uint64_t{1} << width) - 1));
}

unsigned bitsToIndex(std::uint64_t count) {
    return count <= 1 ? 0 : static_cast<unsigned>(std::bit_width(count - 1));
}

}  // namespace netloupe
