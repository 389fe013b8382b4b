#include "formats/gguf/blocks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace netloupe::gguf {
namespace {

float times(float scale, int code) {
    return scale * static_cast<float>(code);
}

int fiveBits(const Block& block, int at, int i) {
    return block.code(at + 4, 4, 16, i) | static_cast<int>(block.word(at, 4) >> i & 1U) << 4;
}

int unevenLevel(int code) {
    constexpr std::array levels{-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113};
    return levels[code];
}

}  // namespace

float q4x1(const Block& block, int i) {
    return times(block.half(0), block.code(4, 4, 16, i)) + block.half(2);
}

float q5x0(const Block& block, int i) {
    return times(block.half(0), fiveBits(block, 2, i) - 16);
}

float q5x1(const Block& block, int i) {
    return times(block.half(0), fiveBits(block, 4, i)) + block.half(2);
}

float q8x1(const Block& block, int i) {
    return block.half(0) * block.signedByte(4 + i);
}

float q2K(const Block& block, int i) {
    const int scales = block.bytes[i / 16];
    return times(times(block.half(80), scales & 15), block.code(16, 2, 32, i)) - times(block.half(82), scales >> 4);
}

float q3K(const Block& block, int i) {
    const int scale = block.code(96, 4, 8, i / 16) | block.code(104, 2, 4, i / 16) << 4;
    return times(times(block.half(108), scale - 32), block.code(32, 2, 32, i) + 4 * block.code(0, 1, 32, i) - 4);
}

float q8K(const Block& block, int i) {
    return std::bit_cast<float>(block.word(0, 4)) * block.signedByte(4 + i);
}

float iq4Nl(const Block& block, int i) {
    return times(block.half(0), unevenLevel(block.code(2, 4, 16, i)));
}

float iq4Xs(const Block& block, int i) {
    const int scale = block.code(4, 4, 1, i / 32) | static_cast<int>(block.word(2, 2) >> (i / 32 * 2) & 3U) << 4;
    return times(times(block.half(0), scale - 32), unevenLevel(block.code(8, 4, 16, i)));
}

float tq1x0(const Block& block, int i) {
    // Runs of 32, 16 and 4 bytes hold up to five digits of base three each, as fractions of 256.
    constexpr std::array runs{32, 16, 4};
    constexpr std::array firstBytes{0, 32, 48};
    const int part = std::max(i / 80 - 1, 0);
    const int run = runs.at(part);
    const int firstByte = firstBytes.at(part);
    const int within = i - firstByte * 5;
    constexpr std::array powers{1, 3, 9, 27, 81};
    const int shifted = block.bytes[firstByte + within % run] * powers.at(within / run) & 255;
    return times(block.half(52), (shifted * 3 >> 8) - 1);
}

float nvFp4(const Block& block, int i) {
    const int scale = block.bytes[i / 16] & 127;
    return scale == 127 ? 0
                        : smallFloatTable(ElementType::Float8E4M3FN)[scale] *
                              smallFloatTable(ElementType::Float4E2M1)[block.code(4, 4, 8, i)];
}

float q1x0(const Block& block, int i) {
    return times(block.half(0), 2 * block.code(2, 1, 1, i) - 1);
}

float q2x0(const Block& block, int i) {
    return times(block.half(0), block.code(2, 2, 1, i) - 1);
}

float tq2x0(const Block& block, int i) {
    return times(block.half(64), block.code(0, 2, 32, i) - 1);
}

float mxFp4(const Block& block, int i) {
    return std::ldexp(smallFloatTable(ElementType::Float4E2M1)[block.code(1, 4, 16, i)], block.bytes[0] - 127);
}

}  // namespace netloupe::gguf
