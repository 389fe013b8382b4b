#pragma once

#include <cstdint>
#include <span>

#include "core/tensor/small_floats.h"

namespace netloupe::gguf {

/// The bytes of one block of quantised elements, and of those after it.
struct Block {
    std::span<const std::uint8_t> bytes;
    bool isBigEndian = false;

    std::uint32_t word(int at, int width) const {
        std::uint32_t number = 0;
        for (int i = 0; i < width; ++i) {
            number = number << 8U | bytes[at + (isBigEndian ? i : width - 1 - i)];
        }
        return number;
    }
    float half(int at) const { return halfToFloat(static_cast<std::uint16_t>(word(at, 2))); }
    float signedByte(int at) const { return static_cast<std::int8_t>(bytes[at]); }

    /// Code `i` of `width` bits. A run of `run` bytes holds the next `run` codes in its lowest bits, then as many in
    /// the bits above, and so on.
    int code(int at, int width, int run, int i) const {
        const int perRun = run * 8 / width;
        return bytes[at + i / perRun * run + i % run] >> (i % perRun / run * width) & ((1 << width) - 1);
    }
};

/// Each gives element `i` of a block of the type in its name.
float q4x1(const Block& block, int i);
float q5x0(const Block& block, int i);
float q5x1(const Block& block, int i);
float q8x1(const Block& block, int i);
float q2K(const Block& block, int i);
float q3K(const Block& block, int i);
float q8K(const Block& block, int i);
float iq4Nl(const Block& block, int i);
float iq4Xs(const Block& block, int i);
float tq1x0(const Block& block, int i);
float nvFp4(const Block& block, int i);
float q1x0(const Block& block, int i);
float q2x0(const Block& block, int i);
float tq2x0(const Block& block, int i);
float mxFp4(const Block& block, int i);

}  // namespace netloupe::gguf
