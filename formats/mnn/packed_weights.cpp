#include "formats/mnn/packed_weights.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"
#include "core/tensor/sparse_data.h"
#include "core/tensor/stored_data.h"
#include "formats/binary/bit_stream.h"

namespace netloupe::mnn {
namespace {

/// Where the parts of a buffer of type 1, 2 or 4 lie.
struct CodeLayout {
    std::uint64_t count = 0;
    std::uint64_t rows = 1;
    /// Empty if the codes are stored as they are.
    std::vector<std::int8_t> table;
    unsigned bits = 8;
    ByteRange codes;
    bool isSparse = false;
    std::uint32_t storedCount = 0;
    unsigned stepBits = 0;
    ByteRange steps;
};

class HeaderReader {
public:
    explicit HeaderReader(ByteRange buffer) : rest_(std::move(buffer)) {}

    ByteRange take(std::uint64_t count) {
        ByteRange taken = rest_.slice(0, count, "a quantised weight");
        rest_ = rest_.from(count);
        return taken;
    }
    std::uint32_t number(std::size_t size) {
        std::uint32_t value = 0;
        take(size).read(0, std::as_writable_bytes(std::span(&value, 1)).first(size));
        return value;
    }

private:
    ByteRange rest_;
};

CodeLayout layoutOf(const PackedWeight& weight) {
    CodeLayout layout;
    if (weight.type == 4) {
        layout.count = weight.buffer.size();
        layout.codes = weight.buffer;
        return layout;
    }
    HeaderReader header(weight.buffer);
    std::vector<std::int64_t> shape(header.number(1));
    std::ranges::generate(shape, [&] { return header.number(weight.hasWideShape ? 4 : 2); });
    if (shape.empty() || shape.size() > 4 || !elementCountOf(shape)) {
        throw FormatError(weight.buffer.offset(), "a quantised weight has no valid shape");
    }
    layout.count = *elementCountOf(shape);
    layout.rows = shape[0];
    layout.isSparse = weight.type == 2;
    if (layout.isSparse) {
        layout.storedCount = header.number(4);
        layout.stepBits = header.number(1);
        layout.steps = header.take((std::uint64_t{layout.storedCount} * layout.stepBits + 7) / 8);
    }
    const std::uint32_t tableSize = header.number(1);
    layout.table.resize(tableSize == 0 ? 256 : tableSize);
    header.take(layout.table.size()).read(0, std::as_writable_bytes(std::span(layout.table)));
    std::ranges::sort(layout.table);
    layout.bits = std::max(1U, bitsToIndex(layout.table.size()));
    layout.codes = header.take(((layout.isSparse ? layout.storedCount : layout.count) * layout.bits + 7) / 8);
    return layout;
}

class Decoder {
public:
    Decoder(const PackedWeight& weight, const CodeLayout& layout, std::uint64_t runLength, const std::stop_token& stop)
        : weight_(weight), layout_(layout), runLength_(runLength), codes_(layout.codes, BitOrder::HighFirst) {
        const std::vector<double> scales = allNumbers(weight.scales, stop);
        scales_.assign(scales.begin(), scales.end());
        BitStream steps(layout.steps, BitOrder::HighFirst);
        for (std::uint64_t position = 0; positions_.size() < layout.storedCount;) {
            positions_.push_back(position += steps.take(layout.stepBits));
        }
    }

    void operator()(std::uint64_t first, std::span<float> out) {
        if (layout_.isSparse) {
            readSparseCodes(first, out);
        } else {
            codes_.seek(first * layout_.bits);
            std::ranges::generate(out, [&] { return nextCode(); });
        }
        for (std::size_t i = 0; i < out.size();) {
            const std::uint64_t run = (first + i) / runLength_;
            const float scale = scales_[weight_.isAsymmetric ? 2 * run + 1 : run];
            // In the runtime's order of operations, so that the values are the same to the last bit.
            const float offset = weight_.isAsymmetric ? scales_[2 * run] - weight_.lowestCode * scale : 0;
            for (const std::size_t end = std::min<std::uint64_t>(out.size(), (run + 1) * runLength_ - first); i < end;
                 ++i) {
                out[i] = out[i] * (scale * weight_.factor) + offset * weight_.factor;
            }
        }
    }

private:
    float nextCode() {
        const std::uint32_t code = codes_.take(layout_.bits);
        if (layout_.table.empty()) {
            return static_cast<std::int8_t>(code);
        }
        if (code >= layout_.table.size()) {
            throw FormatError(layout_.codes.offset() + codes_.position() / 8,
                              "a code has no entry in the weight's table of values");
        }
        return layout_.table[code];
    }

    /// The code of the elements that are left out: the one nearest to a real zero.
    float fillerAt(std::uint64_t position) const {
        if (scales_.size() != 2 * layout_.rows) {
            return 0;
        }
        const std::uint64_t row = position / (layout_.count / layout_.rows);
        const float scale = scales_[2 * row + 1];
        return (scale > 1e-6F ? std::round(-scales_[2 * row] / scale) : 0) -
               static_cast<float>(1U << (layout_.bits - 1));
    }

    void readSparseCodes(std::uint64_t first, std::span<float> out) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = fillerAt(first + i);
        }
        std::size_t entry = std::ranges::lower_bound(positions_, first) - positions_.begin();
        codes_.seek(entry * layout_.bits);
        for (; entry < positions_.size() && positions_[entry] < first + out.size(); ++entry) {
            out[positions_[entry] - first] = nextCode();
        }
    }

    PackedWeight weight_;
    CodeLayout layout_;
    std::uint64_t runLength_;
    BitStream codes_;
    std::vector<float> scales_;
    std::vector<std::uint64_t> positions_;
};

void attachCodes(Tensor& tensor, const PackedWeight& weight) {
    const CodeLayout layout = layoutOf(weight);
    const std::uint64_t runs = weight.scales.elementCount() / (weight.isAsymmetric ? 2 : 1);
    tensor.shape = {static_cast<std::int64_t>(layout.count)};
    tensor.encoding = fmt::format("int{}, {}{}", layout.bits, weight.isAsymmetric ? "asymmetric" : "symmetric",
                                  layout.isSparse ? ", sparse" : "");
    if (runs == 0 || layout.count % runs != 0 || layout.count == 0) {
        tensor.setProblem(DataState::Unsupported,
                          fmt::format("its {} scales do not divide its {} elements", runs, layout.count));
        return;
    }
    const std::uint64_t runLength = layout.count / runs;
    if (static_cast<std::int64_t>(runs) > weight.channels) {
        tensor.encoding += fmt::format(", blocks of {}", runLength);
    }
    if (checkExpansion(tensor)) {
        tensor.setData(
            computedData<float>([=](const std::stop_token& stop) { return Decoder(weight, layout, runLength, stop); }));
    }
}

void attachSparseFloats(Tensor& tensor, const PackedWeight& weight) {
    tensor.shape = {static_cast<std::int64_t>(weight.sparseSize)};
    tensor.encoding = "sparse";
    if (weight.sparseIndex.size() != 4 * weight.scales.elementCount() || weight.scales.dtype != tensor.dtype) {
        tensor.setProblem(DataState::Unsupported, "its sparse indices do not match its values");
    } else if (checkExpansion(tensor)) {
        tensor.setData(sparseData(ElementType::Float32, weight.sparseSize, weight.scales.data,
                                  [index = weight.sparseIndex](const std::stop_token&) {
                                      std::vector<std::uint32_t> positions(index.size() / 4);
                                      index.read(0, std::as_writable_bytes(std::span(positions)));
                                      return std::vector<std::uint64_t>(positions.begin(), positions.end());
                                  }));
    }
}

}  // namespace

Tensor unpack(const PackedWeight& weight) {
    Tensor tensor;
    tensor.dtype = ElementType::Float32;
    tensor.storedBytes = weight.buffer.size() + weight.scales.storedBytes + weight.sparseIndex.size();
    if (!weight.sparseIndex.empty()) {
        attachSparseFloats(tensor, weight);
    } else if (weight.type == 3) {
        tensor.dtype = ElementType::Float16;
        tensor.shape = {static_cast<std::int64_t>(weight.buffer.size() / 2)};
        attachPlainData(tensor, weight.buffer);
    } else if (weight.type == 1 || weight.type == 2 || weight.type == 4) {
        attachCodes(tensor, weight);
    } else {
        throw FormatError(fmt::format("it is packed in a way that Netloupe does not know (type {})", weight.type));
    }
    return tensor;
}

}  // namespace netloupe::mnn
