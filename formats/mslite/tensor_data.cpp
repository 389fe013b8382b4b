#include "formats/mslite/tensor_data.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/tensor/computed_data.h"
#include "core/tensor/stored_data.h"
#include "formats/arrays/offset_strings.h"
#include "formats/binary/bit_fields.h"
#include "formats/mslite/compression.h"

namespace netloupe::mslite {
namespace {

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

}  // namespace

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

}  // namespace netloupe::mslite
