#include "formats/gguf/tensor_types.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "formats/gguf/block_runs.h"
#include "formats/gguf/blocks.h"
#include "formats/gguf/grid_blocks.h"

namespace netloupe::gguf {
namespace {

struct TensorType {
    std::uint32_t number = 0;
    std::string_view name;
    std::uint64_t elementsPerBlock = 1;
    std::uint64_t bytesPerBlock = 0;
    /// A type has one of these two, unless its elements are plain. Then its name is their dtype.
    float (*decode)(const Block&, int) = nullptr;
    void (*describeRuns)(const Block&, int, Runs) = nullptr;
};

constexpr auto tensorTypes = std::to_array<TensorType>({
    {0, "float32", 1, 4},
    {1, "float16", 1, 2},
    {2, "Q4_0", 32, 18, nullptr, runsOfQ4x0},
    {3, "Q4_1", 32, 20, q4x1},
    {6, "Q5_0", 32, 22, q5x0},
    {7, "Q5_1", 32, 24, q5x1},
    {8, "Q8_0", 32, 34, nullptr, runsOfQ8x0},
    {9, "Q8_1", 32, 36, q8x1},
    {10, "Q2_K", 256, 84, q2K},
    {11, "Q3_K", 256, 110, q3K},
    {12, "Q4_K", 256, 144, nullptr, runsOfQ4K},
    {13, "Q5_K", 256, 176, nullptr, runsOfQ5K},
    {14, "Q6_K", 256, 210, nullptr, runsOfQ6K},
    {15, "Q8_K", 256, 292, q8K},
    {16, "IQ2_XXS", 256, 66, iq2Xxs},
    {17, "IQ2_XS", 256, 74, iq2Xs},
    {18, "IQ3_XXS", 256, 98, iq3Xxs},
    {19, "IQ1_S", 256, 50, iq1S},
    {20, "IQ4_NL", 32, 18, iq4Nl},
    {21, "IQ3_S", 256, 110, iq3S},
    {22, "IQ2_S", 256, 82, iq2S},
    {23, "IQ4_XS", 256, 136, iq4Xs},
    {24, "int8", 1, 1},
    {25, "int16", 1, 2},
    {26, "int32", 1, 4},
    {27, "int64", 1, 8},
    {28, "float64", 1, 8},
    {29, "IQ1_M", 256, 56, iq1M},
    {30, "bfloat16", 1, 2},
    {34, "TQ1_0", 256, 54, tq1x0},
    {35, "TQ2_0", 256, 66, tq2x0},
    {39, "MXFP4", 32, 17, mxFp4},
    {40, "NVFP4", 64, 36, nvFp4},
    {41, "Q1_0", 128, 18, q1x0},
    {42, "Q2_0", 64, 18, q2x0},
});

const TensorType* typeNumbered(std::uint32_t number) {
    const auto* found = std::ranges::find(tensorTypes, number, &TensorType::number);
    return found == tensorTypes.end() ? nullptr : found;
}

void decodeBlocks(const TensorType& type, Block blocks, std::span<float> reals) {
    std::array<vectors::CodeRun, 256> runs;
    const std::size_t runsPerBlock = type.elementsPerBlock / vectors::CodeRun::length;
    while (!reals.empty()) {
        std::size_t count = 1;
        if (type.describeRuns != nullptr) {
            count = std::min(reals.size() / type.elementsPerBlock, runs.size() / runsPerBlock);
            for (std::size_t block = 0; block < count; ++block) {
                type.describeRuns(blocks, static_cast<int>(block * type.bytesPerBlock),
                                  Runs(runs).subspan(block * runsPerBlock, runsPerBlock));
            }
            vectors::decodeRuns(Runs(runs).first(count * runsPerBlock), blocks.bytes, reals);
        } else {
            for (std::size_t element = 0; element < type.elementsPerBlock; ++element) {
                reals[element] = type.decode(blocks, static_cast<int>(element));
            }
        }
        blocks.bytes = blocks.bytes.subspan(count * type.bytesPerBlock);
        reals = reals.subspan(count * type.elementsPerBlock);
    }
}

class BlockReader : public TensorReader {
public:
    BlockReader(const TensorType& type, ByteRange bytes, bool isBigEndian)
        : type_(type), bytes_(std::move(bytes)), isBigEndian_(isBigEndian) {}

    void read(std::uint64_t first, std::span<std::byte> out) override {
        const std::span reals(reinterpret_cast<float*>(out.data()), out.size() / sizeof(float));
        const std::uint64_t start = first / type_.elementsPerBlock;
        const std::uint64_t end = (first + reals.size() + type_.elementsPerBlock - 1) / type_.elementsPerBlock;
        std::vector<std::uint8_t> blocks((end - start) * type_.bytesPerBlock);
        bytes_.read(start * type_.bytesPerBlock, std::as_writable_bytes(std::span(blocks)));
        const std::size_t covered = (end - start) * type_.elementsPerBlock;
        if (covered == reals.size()) {
            decodeBlocks(type_, {blocks, isBigEndian_}, reals);
            return;
        }
        std::vector<float> whole(covered);
        decodeBlocks(type_, {blocks, isBigEndian_}, whole);
        std::ranges::copy(std::span(whole).subspan(first % type_.elementsPerBlock, reals.size()), reals.begin());
    }

    bool isThreadSafe() const override { return true; }

private:
    const TensorType& type_;
    ByteRange bytes_;
    bool isBigEndian_;
};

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
    } else {
        tensor.setData(
            [=](const std::stop_token&) { return std::make_unique<BlockReader>(*type, bytes, isBigEndian); });
    }
}

}  // namespace netloupe::gguf
