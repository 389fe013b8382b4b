#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace netloupe::vectors {

/// Some bits of each of consecutive bytes.
struct BitField {
    /// From the start of the data.
    std::uint32_t at = 0;
    std::uint8_t shift = 0;
    /// 0 for no bits at all.
    std::uint8_t mask = 0;
};

/// Consecutive codes with one scale: real = scale × (code − bias) − minimum. The bits of `high` stand above four of
/// `low`.
struct CodeRun {
    static constexpr std::size_t length = 16;

    BitField low;
    BitField high;
    /// These bits are flipped first. With a bias of 128, the top one makes a byte signed.
    std::uint8_t flipped = 0;
    std::uint8_t bias = 0;
    float scale = 0;
    float minimum = 0;
};

/// Writes the real numbers of each run after those of the one before.
void decodeRuns(std::span<const CodeRun> runs, std::span<const std::uint8_t> data, std::span<float> reals);

}  // namespace netloupe::vectors
