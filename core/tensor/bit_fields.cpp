#include "core/tensor/bit_fields.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/text/display_text.h"

namespace netloupe {

namespace {

class FieldReader {
public:
    FieldReader(const Tensor& bytes, const BitFields& fields, std::uint64_t rowBytes, const std::stop_token& stop)
        : bytes_(bytes.open(stop)),
          bits_(fields.bits),
          startsHigh_(fields.startsHigh),
          columns_(fields.shape.back()),
          rowBits_(8 * rowBytes) {}

    void operator()(std::uint64_t first, std::span<std::uint8_t> out) {
        if (out.empty()) {
            return;
        }
        const std::uint64_t firstByte = bitOf(first) / 8;
        const std::uint64_t byteCount = (bitOf(first + out.size() - 1) + bits_ + 7) / 8 - firstByte;
        // With a byte to spare, every code can be taken from a pair.
        buffer_.resize(byteCount + 1);
        bytes_->read(firstByte, std::span(buffer_).first(byteCount));

        std::uint64_t bit = bitOf(first) % 8;
        std::uint64_t column = first % columns_;
        for (std::uint8_t& code : out) {
            const unsigned pair =
                std::to_integer<unsigned>(buffer_[bit / 8]) | std::to_integer<unsigned>(buffer_[bit / 8 + 1]) << 8U;
            const std::uint64_t shift = startsHigh_ ? 8 - bits_ - bit % 8 : bit % 8;
            code = static_cast<std::uint8_t>((pair >> shift) & ((1U << bits_) - 1));
            bit += bits_;
            if (++column == columns_) {
                column = 0;
                bit += rowBits_ - columns_ * bits_;
            }
        }
    }

private:
    std::uint64_t bitOf(std::uint64_t code) const { return code / columns_ * rowBits_ + code % columns_ * bits_; }

    std::unique_ptr<TensorReader> bytes_;
    unsigned bits_;
    bool startsHigh_;
    std::uint64_t columns_;
    std::uint64_t rowBits_;
    std::vector<std::byte> buffer_;
};

}  // namespace

TensorPtr unpackedFields(const TensorPtr& bytes, const BitFields& fields) {
    const std::uint64_t count = fields.shape.empty() ? 0 : elementCountOf(fields.shape).value_or(0);
    const std::uint64_t rows = count == 0 ? 1 : count / fields.shape.back();
    const std::uint64_t rowBytes = bytes->elementCount() / rows;
    const bool isPossible = count > 0 && fields.bits >= 1 && fields.bits <= 8 && bytes->dtype == ElementType::UInt8;
    if (!isPossible || rowBytes * rows != bytes->elementCount() || 8 * rowBytes < count / rows * fields.bits) {
        throw Error(fmt::format("{} cannot hold {} codes of {}", shortened(typeText(bytes->type()), 60),
                                shortened(shapeText(shapeOf(fields.shape)), 60), counted(fields.bits, "bit")));
    }

    const auto codes = std::make_shared<Tensor>(*bytes);
    codes->shape = fields.shape;
    if (bytes->state == DataState::Present) {
        codes->setData(computedData<std::uint8_t>(
            [=](const std::stop_token& stop) { return FieldReader(*bytes, fields, rowBytes, stop); }));
    }
    return codes;
}

}  // namespace netloupe
