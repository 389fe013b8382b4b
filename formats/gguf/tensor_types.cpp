#include "formats/gguf/tensor_types.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "core/tensor/computed_data.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/small_floats.h"
#include "core/tensor/stored_data.h"

namespace netloupe::gguf {
namespace {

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

float times(float scale, int code) {
    return scale * static_cast<float>(code);
}

int fiveBits(const Block& block, int at, int i) {
    return block.code(at + 4, 4, 16, i) | static_cast<int>(block.word(at, 4) >> i & 1U) << 4;
}

/// Q4_K and Q5_K pack eight scales and eight minima, of six bits each, into twelve bytes.
float scaledByEighths(const Block& block, int i, int code) {
    const int part = i / 32;
    const auto sixBits = [&](int at, int shift) {
        return part < 4 ? block.bytes[at + part] & 63
                        : (block.bytes[8 + part] >> shift & 15) | block.bytes[at + part - 4] >> 6 << 4;
    };
    return times(times(block.half(0), sixBits(4, 0)), code) - times(block.half(2), sixBits(8, 4));
}

int unevenLevel(int code) {
    constexpr std::array levels{-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113};
    return levels[code];
}

float q4x0(const Block& block, int i) {
    return times(block.half(0), block.code(2, 4, 16, i) - 8);
}
float q4x1(const Block& block, int i) {
    return times(block.half(0), block.code(4, 4, 16, i)) + block.half(2);
}
float q5x0(const Block& block, int i) {
    return times(block.half(0), fiveBits(block, 2, i) - 16);
}
float q5x1(const Block& block, int i) {
    return times(block.half(0), fiveBits(block, 4, i)) + block.half(2);
}
float q8x0(const Block& block, int i) {
    return block.half(0) * block.signedByte(2 + i);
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

float q4K(const Block& block, int i) {
    return scaledByEighths(block, i, block.code(16, 4, 32, i));
}
float q5K(const Block& block, int i) {
    return scaledByEighths(block, i, block.code(48, 4, 32, i) | block.code(16, 1, 32, i) << 4);
}

float q6K(const Block& block, int i) {
    return times(block.half(208) * block.signedByte(192 + i / 16),
                 (block.code(0, 4, 64, i) | block.code(128, 2, 32, i) << 4) - 32);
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

float tq2x0(const Block& block, int i) {
    return times(block.half(64), block.code(0, 2, 32, i) - 1);
}

float mxFp4(const Block& block, int i) {
    return std::ldexp(smallFloatTable(ElementType::Float4E2M1)[block.code(1, 4, 16, i)], block.bytes[0] - 127);
}

struct TensorType {
    std::uint32_t number = 0;
    std::string_view name;
    std::uint64_t elementsPerBlock = 1;
    std::uint64_t bytesPerBlock = 0;
    /// Null for plain elements, whose name is their dtype, and for blocks that we do not decode.
    float (*decode)(const Block&, int) = nullptr;
};

constexpr auto tensorTypes = std::to_array<TensorType>({
    {0, "float32", 1, 4},
    {1, "float16", 1, 2},
    {2, "Q4_0", 32, 18, q4x0},
    {3, "Q4_1", 32, 20, q4x1},
    {6, "Q5_0", 32, 22, q5x0},
    {7, "Q5_1", 32, 24, q5x1},
    {8, "Q8_0", 32, 34, q8x0},
    {9, "Q8_1", 32, 36, q8x1},
    {10, "Q2_K", 256, 84, q2K},
    {11, "Q3_K", 256, 110, q3K},
    {12, "Q4_K", 256, 144, q4K},
    {13, "Q5_K", 256, 176, q5K},
    {14, "Q6_K", 256, 210, q6K},
    {15, "Q8_K", 256, 292, q8K},
    {16, "IQ2_XXS", 256, 66},
    {17, "IQ2_XS", 256, 74},
    {18, "IQ3_XXS", 256, 98},
    {19, "IQ1_S", 256, 50},
    {20, "IQ4_NL", 32, 18, iq4Nl},
    {21, "IQ3_S", 256, 110},
    {22, "IQ2_S", 256, 82},
    {23, "IQ4_XS", 256, 136, iq4Xs},
    {24, "int8", 1, 1},
    {25, "int16", 1, 2},
    {26, "int32", 1, 4},
    {27, "int64", 1, 8},
    {28, "float64", 1, 8},
    {29, "IQ1_M", 256, 56},
    {30, "bfloat16", 1, 2},
    {34, "TQ1_0", 256, 54},
    {35, "TQ2_0", 256, 66, tq2x0},
    {39, "MXFP4", 32, 17, mxFp4},
    {40, "NVFP4", 64, 36},
    {41, "Q1_0", 128, 18},
    {42, "Q2_0", 64, 18},
});

const TensorType* typeNumbered(std::uint32_t number) {
    const auto* found = std::ranges::find(tensorTypes, number, &TensorType::number);
    return found == tensorTypes.end() ? nullptr : found;
}

TensorData blockData(const TensorType& type, const ByteRange& bytes, bool isBigEndian) {
    return computedData<float>([=](const std::stop_token&) {
        return [=](std::uint64_t first, std::span<float> out) {
            const std::uint64_t start = first / type.elementsPerBlock;
            const std::uint64_t end = (first + out.size() + type.elementsPerBlock - 1) / type.elementsPerBlock;
            std::vector<std::uint8_t> blocks((end - start) * type.bytesPerBlock);
            bytes.read(start * type.bytesPerBlock, std::as_writable_bytes(std::span(blocks)));
            Block block{blocks, isBigEndian};
            std::uint64_t within = first % type.elementsPerBlock;
            for (float& element : out) {
                element = type.decode(block, static_cast<int>(within));
                if (++within == type.elementsPerBlock) {
                    within = 0;
                    block.bytes = block.bytes.subspan(type.bytesPerBlock);
                }
            }
        };
    });
}

}  // namespace

std::optional<std::uint64_t> storedSizeOf(std::uint32_t number, std::span<const std::int64_t> shape) {
    const TensorType* type = typeNumbered(number);
    const std::optional<std::uint64_t> count = elementCountOf(shape);
    if (type == nullptr || !count || *count % type->elementsPerBlock != 0) {
        return std::nullopt;
    }
    return *count / type->elementsPerBlock * type->bytesPerBlock;
}

void attachTypedData(Tensor& tensor, std::uint32_t number, const ByteRange& bytes, bool isBigEndian) {
    const TensorType* type = typeNumbered(number);
    const bool isPlain = type != nullptr && type->elementsPerBlock == 1;
    if (type == nullptr) {
        tensor.dtype = DataType::numbered(number);
    } else if (isPlain) {
        tensor.dtype = dataTypeNamed(type->name);
    } else {
        tensor.dtype = ElementType::Float32;
        tensor.encoding = type->name;
    }
    if (!checkDecodable(tensor)) {
        return;
    }
    if (!storedSizeOf(number, tensor.shape)) {
        tensor.setProblem(DataState::Unsupported, "its shape does not fill whole blocks");
    } else if (tensor.storedBytes > bytes.size()) {
        tensor.setProblem(DataState::Missing, "its data lies beyond the end of the file");
    } else if (isPlain) {
        const TensorData stored = plainData(tensor.dtype.element, bytes.slice(0, tensor.storedBytes));
        tensor.setData(isBigEndian ? byteSwappedData(tensor.dtype.element, stored) : stored);
    } else if (type->decode == nullptr) {
        tensor.setProblem(DataState::Unsupported, fmt::format("blocks of {} are not decoded", type->name));
    } else {
        tensor.setData(blockData(*type, bytes, isBigEndian));
    }
}

}  // namespace netloupe::gguf
