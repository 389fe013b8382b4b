#pragma once

#include <cstdint>

namespace netloupe::hdf5 {

/// What the worker sends. It reads no file itself, so it can reach nothing but the bytes that it is given.
struct Request {
    enum Kind : std::uint8_t { Read, Listing };

    /// To Read, the parent answers with those bytes. A Listing is followed by `size` bytes of CBOR, and is the last.
    std::uint64_t kind = Read;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

inline constexpr std::uint64_t mostBytesAtOnce = std::uint64_t{1} << 28U;

}  // namespace netloupe::hdf5
