#include "formats/mslite/tensors.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/tensor/computed_data.h"
#include "core/tensor/stored_data.h"
#include "formats/arrays/offset_strings.h"
#include "formats/binary/bit_fields.h"
#include "formats/mslite/compression.h"

namespace netloupe::mslite {
namespace {

constexpr std::int64_t stringType = 12;
constexpr std::int64_t tensorListType = 17;

/// Numbers from 45 up have changed their meaning between releases, so they count only if the data's size agrees.
DataType dataTypeOf(std::int64_t number, std::uint64_t count, std::uint64_t bytes) {
    using enum ElementType;
    constexpr std::int64_t firstNumber = 30;
    constexpr std::array settled{Bool,   Int32,  Int8,   Int16,   Int32,   Int64,   UInt32, UInt8,
                                 UInt16, UInt32, UInt64, Float32, Float16, Float32, Float64};
    constexpr auto unsettled = std::to_array<std::pair<int, ElementType>>({{45, BFloat16},
                                                                           {45, Float64},
                                                                           {46, Float8E4M3FN},
                                                                           {46, Float64},
                                                                           {47, Float8E5M2},
                                                                           {47, Complex64},
                                                                           {48, Complex64},
                                                                           {48, Complex128},
                                                                           {49, Float64},
                                                                           {49, Complex128},
                                                                           {49, Int4},
                                                                           {50, Int4},
                                                                           {51, Complex64},
                                                                           {52, Complex128},
                                                                           {53, Int4}});
    if (number == 0 || number == stringType) {
        return number == 0 ? Unknown : String;
    }
    if (number >= firstNumber && number < firstNumber + std::ssize(settled)) {
        return settled[number - firstNumber];
    }
    for (const auto& [candidate, type] : unsettled) {
        if (candidate == number && bytes > 0 && packedSize(type, count) == bytes) {
            return type;
        }
    }
    return number == tensorListType ? DataType::foreign("tensor list") : DataType::numbered(number);
}

void attachStrings(Tensor& tensor, const ByteRange& bytes) {
    const auto count = PagedBytes(bytes).scalar<std::uint32_t>(0, "the count of strings");
    // Converters state the count of bytes as the shape.
    tensor.shape = elementCountOf(tensor.shape) == count ? tensor.shape : std::vector<std::int64_t>{count};
    attachOffsetStrings(tensor, bytes);
}

template <class Decode>
void attachCodes(Tensor& tensor, Decode decode) {
    if (tensor.dtype == ElementType::Int16) {
        tensor.setData(decodedWhole<std::int16_t>(decode));
        return;
    }
    tensor.setData(decodedWhole<std::int8_t>([decode](const std::stop_token& stop) {
        const std::vector<std::int16_t> codes = decode(stop);
        return std::vector<std::int8_t>(codes.begin(), codes.end());
    }));
}

std::string_view packingName(std::string_view compression, bool isHuffman) {
    if (compression == "INDEXING") {
        return "indexed";
    }
    if (compression == "SPARSE") {
        return "sparse";
    }
    return isHuffman ? "Huffman" : "bit-packed";
}

void attachData(Tensor& tensor, const FlatTable& table, const ByteRange& bytes,
                const std::vector<FlatTable>& channels) {
    const std::string_view compression = table.memberName("weightQuantCompressType");
    const std::int64_t storedBits = channels.empty() ? 8 : channels[0].integer("numBits");
    const auto bits = static_cast<unsigned>(std::clamp<std::int64_t>(storedBits, 1, 16));
    const bool bitPacked =
        storedBits == bits && bits % 8 != 0 && isInteger(tensor.dtype.element) &&
        (compression == "BITPACKING" || bytes.size() < packedSize(tensor.dtype.element, tensor.elementCount()));
    const bool huffman = table.flag("enableHuffmanCode");
    const std::uint64_t count = tensor.elementCount();
    tensor.storedBytes = bytes.size();
    if (tensor.dtype == ElementType::String) {
        attachStrings(tensor, bytes);
    } else if (compression.empty()) {
        tensor.setProblem(DataState::Unsupported,
                          fmt::format("it is compressed in a way that Netloupe does not know (type {})",
                                      table.integer("weightQuantCompressType")));
    } else if ((compression == "NONE" || compression == "BITPACKING") && !bitPacked && !huffman) {
        attachPlainData(tensor, bytes);
    } else if (!checkExpansion(tensor)) {
        return;
    } else if (compression.starts_with("FSE")) {
        tensor.dtype = compression == "FSE_INT" ? ElementType::Int32 : ElementType::Float32;
        tensor.encoding = "FSE";
        tensor.setData(
            decodedWhole<std::uint32_t>([=](const std::stop_token& stop) { return decodeFse(bytes, count, stop); }));
    } else {
        tensor.dtype = bits > 8 ? ElementType::Int16 : ElementType::Int8;
        tensor.encoding = fmt::format("int{}, {}", bits, packingName(compression, huffman));
        std::vector<std::int32_t> zeroPoints;
        std::ranges::transform(channels, std::back_inserter(zeroPoints),
                               [](const FlatTable& channel) { return channel.integer("zeroPoint"); });
        if (compression == "INDEXING") {
            attachCodes(tensor, [=](const std::stop_token&) { return decodeIndexed(bytes, bits, count); });
        } else if (compression == "SPARSE") {
            attachCodes(tensor, [=](const std::stop_token&) { return decodeSparse(bytes, bits, count, zeroPoints); });
        } else if (huffman) {
            attachCodes(tensor, [=](const std::stop_token& stop) { return decodeHuffman(bytes, count, stop); });
        } else {
            bytes.require(0, (count * bits + 7) / 8, "the packed weight");
            const int lowest = -(1 << (bits - 1));
            tensor.setData(bits > 8 ? bitFieldData<std::int16_t>(bytes, bits, lowest)
                                    : bitFieldData<std::int8_t>(bytes, bits, lowest));
        }
    }
}

/// The stored `inited` is not looked at: the runtime ignores it, and it is false on real weights.
Quantization quantizationOf(const FlatTable& table, const std::vector<FlatTable>& channels,
                            const std::vector<std::int64_t>& shape, std::int64_t axis) {
    if (const FlatVector clusters = table.vector("quantClusters"); !clusters.empty()) {
        return {.codebook = std::make_shared<const Tensor>(clusters.tensor())};
    }
    std::vector<double> scales;
    std::vector<std::int32_t> zeroPoints;
    std::vector<float> gains;
    std::vector<float> offsets;
    for (const FlatTable& channel : channels) {
        const auto gain = static_cast<float>(channel.real("varCorr"));
        scales.push_back(channel.real("scale"));
        zeroPoints.push_back(static_cast<std::int32_t>(channel.integer("zeroPoint")));
        gains.push_back(channels.size() > 1 && gain >= 0 && gain <= 10 ? gain : 1);
        offsets.push_back(channels.size() > 1 ? static_cast<float>(channel.real("meanCorr")) : 0);
    }
    const auto unlessAll = [](auto neutral, ElementType type, const auto& part) {
        return std::ranges::count(part, neutral) == std::ssize(part) ? nullptr : vectorOf(type, part);
    };
    Quantization quantization{vectorOf(ElementType::Float64, scales), unlessAll(0, ElementType::Int32, zeroPoints),
                              unlessAll(1.0F, ElementType::Float32, gains),
                              unlessAll(0.0F, ElementType::Float32, offsets)};
    axis += axis < 0 ? std::ssize(shape) : 0;
    if (channels.size() > 1 && axis >= 0 && axis < std::ssize(shape) && shape[axis] == std::ssize(channels)) {
        quantization.axis = axis;
    } else if (channels.size() > 1 && std::ranges::count(shape, std::ssize(channels)) == 1) {
        quantization.axis = std::ranges::find(shape, std::ssize(channels)) - shape.begin();
    }
    return quantization;
}

std::optional<ByteRange> externalBytes(Tensor& tensor, const FlatTable& entry, const Source& file,
                                       DataProblems& problems, const Place& place) {
    const std::int64_t length = entry.integer("length");
    return problems.sideBytes(tensor, place, file, entry.text("location"), entry.integer("offset"),
                              length < 0 ? packedSize(tensor.dtype.element, tensor.elementCount()) : length);
}

}  // namespace

Value readTensor(const FlatTable& table, std::int64_t channelAxis, const Source& file, DataProblems& problems,
                 const Place& place) {
    const std::int64_t type = table.integer("dataType");
    const std::vector<FlatTable> channels = table.vector("quantParams").tables();
    const FlatVector external = table.vector("externalData");
    std::optional<ByteRange> bytes = table.vector("data").bytes();
    Tensor tensor;
    tensor.name = table.text("name");
    tensor.shape = table.vector("dims").integers();
    tensor.dtype =
        dataTypeOf(type, tensor.elementCount(),
                   bytes->empty() && !external.empty() ? external.table(0).integer("length") : bytes->size());
    Value value{.name = tensor.name, .type = tensor.type()};
    if (type == tensorListType) {
        // What it stores is the type of its elements, and no value.
        value.type = ValueType{{}, {}, "tensor list"};
    } else if (!bytes->empty() || !external.empty()) {
        bytes = bytes->empty() ? externalBytes(tensor, external.table(0), file, problems, place) : bytes;
        try {
            if (bytes) {
                attachData(tensor, table, *bytes, channels);
            }
        } catch (const FormatError& error) {
            tensor.setProblem(DataState::Missing, error.what());
        }
        problems.check(tensor, place);
        value.setTensor(std::make_shared<const Tensor>(tensor));
    } else if (tensor.shape.empty() || std::ranges::count(tensor.shape, -2) > 0 ||
               tensor.shape == std::vector<std::int64_t>{-1}) {
        // That is how a shape is stored that the converter could not work out.
        value.type.edit().shape.reset();
    }
    if (isInteger(tensor.dtype.element) && (!channels.empty() || !table.vector("quantClusters").empty())) {
        const Quantization quantization = quantizationOf(table, channels, tensor.shape, channelAxis);
        // Plain integers, such as shapes, carry one entry of defaults.
        if (quantization.codebook || channels.size() > 1 || channels[0].real("scale") != 1 || quantization.zeroPoints ||
            channels[0].flag("inited")) {
            value.details.edit().quantization = std::make_shared<const Quantization>(quantization);
        }
    }
    if (tensor.shape.size() == 4) {
        value.details.edit().metadata.push_back({"format", {EnumName{std::string(table.memberName("format"))}}});
    }
    return value;
}

}  // namespace netloupe::mslite
