#include "formats/arrays/palettes.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

using Sizes = std::vector<std::int64_t>;

struct Palette {
    TensorPtr codes;
    TensorPtr table;
    /// Of the result.
    Sizes shape;
    Sizes groups;
    std::uint64_t entries = 0;
    std::uint64_t length = 1;
    std::size_t vectorAxis = 0;

    struct Origin {
        std::uint64_t code = 0;
        std::uint64_t group = 0;
        std::uint64_t withinEntry = 0;
    };

    Origin originOf(std::uint64_t position) const {
        Origin origin;
        std::uint64_t codeStride = 1;
        std::uint64_t groupStride = 1;
        for (std::size_t axis = shape.size(); axis-- > 0;) {
            std::uint64_t index = position % shape[axis];
            position /= shape[axis];
            if (axis == vectorAxis) {
                origin.withinEntry = index % length;
                index /= length;
            }
            origin.code += index * codeStride;
            origin.group += index / (codes->shape[axis] / groups[axis]) * groupStride;
            codeStride *= codes->shape[axis];
            groupStride *= groups[axis];
        }
        return origin;
    }
};

class PaletteReader : public TensorReader {
public:
    PaletteReader(Palette palette, const std::stop_token& stop)
        : palette_(std::move(palette)),
          width_(widthOf(palette_.table->dtype.element)),
          codes_(palette_.codes->open(stop)),
          table_(palette_.table->elementCount() * width_) {
        palette_.table->open(stop)->read(0, table_);
    }

    void read(std::uint64_t first, std::span<std::byte> out) override {
        const bool isOneList = palette_.entries == palette_.table->elementCount();
        for (std::size_t index = 0; index < out.size() / width_; ++index) {
            const Palette::Origin origin =
                isOneList ? Palette::Origin{first + index} : palette_.originOf(first + index);
            const std::uint64_t code = codeAt(origin.code);
            if (code >= palette_.entries) {
                throw Error("a code lies outside its palette");
            }
            const std::uint64_t element =
                (origin.group * palette_.entries + code) * palette_.length + origin.withinEntry;
            std::memcpy(&out[index * width_], &table_[element * width_], width_);
        }
    }

private:
    std::uint64_t codeAt(std::uint64_t position) {
        constexpr std::uint64_t windowSize = 4096;
        if (position < windowStart_ || position - windowStart_ >= window_.size()) {
            windowStart_ = position;
            window_.resize(std::min(windowSize, palette_.codes->elementCount() - position));
            codes_->read(position, window_);
        }
        return std::to_integer<std::uint64_t>(window_[position - windowStart_]);
    }

    Palette palette_;
    std::size_t width_;
    std::unique_ptr<TensorReader> codes_;
    std::vector<std::byte> table_;
    std::vector<std::byte> window_;
    std::uint64_t windowStart_ = 0;
};

Palette paletteOf(const TensorPtr& codes, const TensorPtr& table, std::int64_t vectorAxis) {
    const std::size_t rank = codes->shape.size();
    Palette palette{codes, table, codes->shape, Sizes(rank, 1), table->elementCount()};
    bool fits = widthOf(codes->dtype.element) == 1 && bitsOf(table->dtype.element) > 0 && table->elementCount() > 0;
    if (fits && table->shape.size() == rank + 2 && rank > 0) {
        palette.groups.assign(table->shape.begin(), table->shape.end() - 2);
        palette.entries = table->shape[rank];
        palette.length = table->shape.back();
        palette.vectorAxis = vectorAxis < 0 ? vectorAxis + rank : vectorAxis;
        fits = palette.vectorAxis < rank && palette.length <= 256 && codes->elementCount() > 0;
    }
    for (std::size_t axis = 0; fits && axis < rank; ++axis) {
        fits = codes->shape[axis] % palette.groups[axis] == 0;
        palette.shape[axis] *= axis == palette.vectorAxis ? static_cast<std::int64_t>(palette.length) : 1;
    }
    if (!fits) {
        throw Error("its palette does not fit its codes");
    }
    return palette;
}

}  // namespace

void attachCodes(Tensor& tensor, const ByteRange& bytes, std::int64_t bits, BitOrder order) {
    tensor.dtype = ElementType::UInt8;
    tensor.storedBytes = bytes.size();
    if (!checkDecodable(tensor)) {
        return;
    }
    if (bits < 1 || bits > 8 || bytes.size() != (tensor.elementCount() * bits + 7) / 8) {
        tensor.setProblem(DataState::Missing,
                          fmt::format("its {} do not hold {} of {} bits", counted(bytes.size(), "byte"),
                                      counted(tensor.elementCount(), "code"), bits));
        return;
    }
    tensor.encoding = bits < 8 ? fmt::format("{}-bit codes", bits) : "";
    tensor.setData(
        computedData<std::uint8_t>([bytes, order, width = static_cast<unsigned>(bits)](const std::stop_token&) {
            return [width, stream = BitStream(bytes, order)](std::uint64_t first, std::span<std::uint8_t> out) mutable {
                stream.seek(first * width);
                std::ranges::generate(out, [&] { return static_cast<std::uint8_t>(stream.take(width)); });
            };
        }));
}

Tensor lookedUp(const TensorPtr& codes, const TensorPtr& table, std::int64_t vectorAxis) {
    const Palette palette = paletteOf(codes, table, vectorAxis);
    Tensor result{.dtype = table->dtype,
                  .shape = palette.shape,
                  .storedBytes = codes->storedBytes + table->storedBytes,
                  .encoding = fmt::format("{}-bit palette", bitsToIndex(palette.entries)),
                  .location = codes->location};
    result.setData([palette](const std::stop_token& stop) { return std::make_unique<PaletteReader>(palette, stop); });
    for (const TensorPtr& part : {table, codes}) {
        if (part->state != DataState::Present) {
            result.setProblem(part->state, part->problem);
        }
    }
    return result;
}

}  // namespace netloupe
