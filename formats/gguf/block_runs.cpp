#include "formats/gguf/block_runs.h"

namespace netloupe::gguf {
namespace {

constexpr int runLength = vectors::CodeRun::length;

/// Where the codes of one run lie, with the terms of Block::code.
template <int Width, int ByteRun>
vectors::BitField fieldOf(int at, int run) {
    constexpr int perByteRun = ByteRun * 8 / Width;
    const int first = run * runLength;
    return {static_cast<std::uint32_t>(at + first / perByteRun * ByteRun + first % ByteRun),
            static_cast<std::uint8_t>(first % perByteRun / ByteRun * Width), (1U << Width) - 1};
}

/// Q4_K and Q5_K pack eight scales and eight minima, of six bits each, into twelve bytes.
void describeEighths(const Block& blocks, int at, int codesAt, Runs runs) {
    const std::span<const std::uint8_t> bytes = blocks.bytes.subspan(at, 16);
    const float scale = blocks.half(at);
    const float minimum = blocks.half(at + 2);
    for (int part = 0; part < 8; ++part) {
        const auto sixBits = [&](int start, int shift) {
            return static_cast<float>(part < 4 ? bytes[start + part] & 63
                                               : (bytes[8 + part] >> shift & 15) | bytes[start + part - 4] >> 6 << 4);
        };
        const float partScale = scale * sixBits(4, 0);
        const float partMinimum = minimum * sixBits(8, 4);
        for (const int run : {2 * part, 2 * part + 1}) {
            runs[run] = {.low = fieldOf<4, 32>(at + codesAt, run), .scale = partScale, .minimum = partMinimum};
        }
    }
}

}  // namespace

void runsOfQ4x0(const Block& blocks, int at, Runs runs) {
    const float scale = blocks.half(at);
    for (int run = 0; run < 2; ++run) {
        runs[run] = {.low = fieldOf<4, 16>(at + 2, run), .bias = 8, .scale = scale};
    }
}

void runsOfQ8x0(const Block& blocks, int at, Runs runs) {
    const float scale = blocks.half(at);
    for (int run = 0; run < 2; ++run) {
        runs[run] = {.low = fieldOf<8, 32>(at + 2, run), .flipped = 128, .bias = 128, .scale = scale};
    }
}

void runsOfQ4K(const Block& blocks, int at, Runs runs) {
    describeEighths(blocks, at, 16, runs);
}

void runsOfQ5K(const Block& blocks, int at, Runs runs) {
    describeEighths(blocks, at, 48, runs);
    for (int run = 0; run < 16; ++run) {
        runs[run].high = fieldOf<1, 32>(at + 16, run);
    }
}

void runsOfQ6K(const Block& blocks, int at, Runs runs) {
    const float scale = blocks.half(at + 208);
    for (int run = 0; run < 16; ++run) {
        runs[run] = {.low = fieldOf<4, 64>(at, run),
                     .high = fieldOf<2, 32>(at + 128, run),
                     .bias = 32,
                     .scale = scale * blocks.signedByte(at + 192 + run)};
    }
}

}  // namespace netloupe::gguf
