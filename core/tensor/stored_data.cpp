#include "core/tensor/stored_data.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

class PlainReader : public TensorReader {
public:
    PlainReader(ByteRange bytes, std::size_t width) : bytes_(std::move(bytes)), width_(width) {}

    void read(std::uint64_t first, std::span<std::byte> out) override { bytes_.read(first * width_, out); }
    bool isThreadSafe() const override { return true; }

private:
    ByteRange bytes_;
    std::size_t width_;
};

class UnpackingReader : public TensorReader {
public:
    UnpackingReader(ElementType type, std::unique_ptr<TensorReader> packed, std::uint64_t paddedRow)
        : type_(type), packed_(std::move(packed)), paddedRow_(paddedRow) {}

    void read(std::uint64_t first, std::span<std::byte> out) override {
        if (out.empty()) {
            return;
        }
        const unsigned bits = bitsOf(type_);
        const std::uint64_t firstByte = bitPosition(first, bits) / 8;
        const std::size_t byteCount = (bitPosition(first + out.size() - 1, bits) + bits + 7) / 8 - firstByte;
        // A six-bit element can lie across two bytes, so two are always looked at.
        buffer_.resize(byteCount + 1);
        packed_->read(firstByte, std::span(buffer_).first(byteCount));
        const unsigned signBit = kindOf(type_) == ElementKind::Signed ? 1U << (bits - 1) : 0;
        for (std::size_t i = 0; i < out.size(); ++i) {
            const std::uint64_t bit = bitPosition(first + i, bits);
            const std::size_t at = bit / 8 - firstByte;
            const unsigned pair = std::to_integer<unsigned>(buffer_[at]) | std::to_integer<unsigned>(buffer_[at + 1])
                                                                               << 8U;
            const unsigned code = (pair >> bit % 8) & ((1U << bits) - 1);
            out[i] = static_cast<std::byte>((code ^ signBit) - signBit);
        }
    }

private:
    std::uint64_t bitPosition(std::uint64_t element, unsigned bits) const {
        if (paddedRow_ == 0) {
            return element * bits;
        }
        return element / paddedRow_ * ((paddedRow_ * bits + 7) / 8 * 8) + element % paddedRow_ * bits;
    }

    ElementType type_;
    std::unique_ptr<TensorReader> packed_;
    std::uint64_t paddedRow_;
    std::vector<std::byte> buffer_;
};

class StringReader : public TensorReader {
public:
    explicit StringReader(std::shared_ptr<const std::vector<std::string>> strings) : strings_(std::move(strings)) {}

    void readStrings(std::uint64_t first, std::span<std::string> out) override {
        std::ranges::copy(std::span(*strings_).subspan(first, out.size()), out.begin());
    }

private:
    std::shared_ptr<const std::vector<std::string>> strings_;
};

}  // namespace

std::uint64_t packedSize(ElementType type, std::uint64_t count) {
    return (count * bitsOf(type) + 7) / 8;
}

TensorData plainData(ElementType type, ByteRange bytes, std::uint64_t paddedRow) {
    TensorData data = [bytes = std::move(bytes), width = widthOf(type)](const std::stop_token&) {
        return std::make_unique<PlainReader>(bytes, width);
    };
    return bitsOf(type) < 8 ? unpackedData(type, std::move(data), paddedRow) : data;
}

TensorData unpackedData(ElementType type, TensorData packed, std::uint64_t paddedRow) {
    return [=, packed = std::move(packed)](const std::stop_token& stop) {
        return std::make_unique<UnpackingReader>(type, packed(stop), paddedRow);
    };
}

TensorData stringData(std::vector<std::string> strings) {
    return [shared = std::make_shared<const std::vector<std::string>>(std::move(strings))](const std::stop_token&) {
        return std::make_unique<StringReader>(shared);
    };
}

bool checkDecodable(Tensor& tensor) {
    if (tensor.dtype.element == ElementType::Unknown) {
        tensor.setProblem(DataState::Unsupported,
                          tensor.dtype.name().empty()
                              ? "it has no element type"
                              : fmt::format("elements of {} cannot be decoded", tensor.dtype.name()));
        return false;
    }
    if (!elementCountOf(tensor.shape)) {
        tensor.setProblem(DataState::Unsupported, "its shape has a negative size or too many elements");
        return false;
    }
    return true;
}

void attachPlainData(Tensor& tensor, const ByteRange& bytes) {
    tensor.storedBytes = bytes.size();
    if (!checkDecodable(tensor)) {
        return;
    }
    const ElementType type = tensor.dtype.element;
    const std::uint64_t needed = packedSize(type, tensor.elementCount());
    if (type == ElementType::String) {
        tensor.setProblem(DataState::Unsupported, "its strings are stored as plain bytes");
    } else if (bytes.size() == needed) {
        tensor.setData(plainData(type, bytes));
    } else {
        tensor.setProblem(bytes.size() < needed ? DataState::Missing : DataState::Unsupported,
                          fmt::format("{} takes {}, but the file holds {}", shortened(typeText(tensor.type()), 80),
                                      counted(needed, "byte"), groupedDigits(bytes.size())));
    }
}

void attachUnpackedData(Tensor& tensor, const ByteRange& bytes) {
    const ElementType type = tensor.dtype.element;
    if (bitsOf(type) == 0 || bitsOf(type) >= 8) {
        attachPlainData(tensor, bytes);
        return;
    }
    tensor.dtype = ElementType::UInt8;
    attachPlainData(tensor, bytes);
    tensor.dtype = type;
    if (tensor.state == DataState::Present) {
        // Rows of one element, each padded to a byte.
        tensor.setData(plainData(type, bytes, 1));
    }
}

bool checkExpansion(Tensor& tensor) {
    constexpr std::uint64_t alwaysAllowed = 1U << 26U;
    constexpr std::uint64_t elementsPerByte = 4096;
    if (!checkDecodable(tensor)) {
        return false;
    }
    if (tensor.elementCount() > alwaysAllowed && tensor.elementCount() / elementsPerByte > tensor.storedBytes) {
        tensor.setProblem(DataState::Unsupported,
                          fmt::format("it claims {} from only {}", counted(tensor.elementCount(), "element"),
                                      counted(tensor.storedBytes, "byte")));
        return false;
    }
    return true;
}

}  // namespace netloupe
