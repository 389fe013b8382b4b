#include "formats/gguf/header_reader.h"

#include <array>

#include <fmt/format.h>

#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"

namespace netloupe::gguf {
namespace {

/// Unknown stands for a list.
ElementType elementsOfKind(std::uint32_t kind, std::uint64_t at) {
    using enum ElementType;
    static constexpr std::array kinds{UInt8, Int8,   UInt16,  Int16,  UInt32, Int32,  Float32,
                                      Bool,  String, Unknown, UInt64, Int64,  Float64};
    if (kind >= kinds.size()) {
        throw FormatError(at, fmt::format("a value of the header has the unknown type {}", kind));
    }
    return kinds[kind];
}

class TextListReader : public TensorReader {
public:
    TextListReader(ByteRange bytes, bool isBigEndian) : bytes_(std::move(bytes)), isBigEndian_(isBigEndian) {}

    void readStrings(std::uint64_t first, std::span<std::string> out) override {
        if (!reader_ || first < next_) {
            reader_.emplace(bytes_, isBigEndian_);
            next_ = 0;
        }
        for (; next_ < first; ++next_) {
            reader_->skipText();
        }
        std::ranges::generate(out, [&] { return reader_->text(); });
        next_ += out.size();
    }

private:
    ByteRange bytes_;
    bool isBigEndian_;
    std::optional<HeaderReader> reader_;
    std::uint64_t next_ = 0;
};

}  // namespace

std::uint64_t HeaderReader::count(std::uint64_t bytesEach) {
    const auto claimed = number<std::uint64_t>();
    bytes_.range().require(at_, std::min(claimed, UINT64_MAX / bytesEach) * bytesEach, "the header");
    return claimed;
}

std::string HeaderReader::text() {
    constexpr std::uint64_t longestText = 1U << 27U;
    const std::uint64_t size = count(1);
    if (size > longestText) {
        bytes_.fail(at_, "a text of the header is larger than 128 MiB");
    }
    return bytes_.text(std::exchange(at_, at_ + size), size, "the header");
}

AttributeValue HeaderReader::value(std::uint32_t kind, const Progress& progress, int depth) {
    switch (elementsOfKind(kind, at_)) {
        case ElementType::UInt8: return {std::int64_t{number<std::uint8_t>()}};
        case ElementType::Int8: return {std::int64_t{number<std::int8_t>()}};
        case ElementType::UInt16: return {std::int64_t{number<std::uint16_t>()}};
        case ElementType::Int16: return {std::int64_t{number<std::int16_t>()}};
        case ElementType::UInt32: return {std::int64_t{number<std::uint32_t>()}};
        case ElementType::Int32: return {std::int64_t{number<std::int32_t>()}};
        case ElementType::UInt64: return {number<std::uint64_t>()};
        case ElementType::Int64: return {number<std::int64_t>()};
        case ElementType::Float32: return {number<float>()};
        case ElementType::Float64: return {number<double>()};
        case ElementType::Bool: return {number<std::uint8_t>() != 0};
        case ElementType::String: return {text()};
        default: return list(progress, depth + 1);
    }
}

AttributeValue HeaderReader::list(const Progress& progress, int depth) {
    constexpr std::uint64_t longestListed = 128;
    constexpr std::uint64_t mostInnerLists = 100'000;
    const auto kind = number<std::uint32_t>();
    const ElementType type = elementsOfKind(kind, at_);
    const bool areNumbers = type != ElementType::String && type != ElementType::Unknown;
    const std::uint64_t size = count(areNumbers ? widthOf(type) : sizeof(std::uint64_t));
    if (depth > 8 || (type == ElementType::Unknown && size > mostInnerLists)) {
        bytes_.fail(at_, "the header has too many lists within lists");
    }
    progress.throwIfCancelled();
    if (size <= longestListed || type == ElementType::Unknown) {
        AttributeList items(size);
        std::ranges::generate(items, [&] { return value(kind, progress, depth); });
        return {std::move(items)};
    }
    const std::uint64_t start = at_;
    at_ += areNumbers ? size * widthOf(type) : 0;
    for (std::uint64_t i = 0; !areNumbers && i < size; ++i) {
        progress.throwIfCancelled();
        skipText();
    }
    const ByteRange stored = bytes_.range().slice(start, at_ - start);
    Tensor tensor{.dtype = type, .shape = {static_cast<std::int64_t>(size)}, .storedBytes = stored.size()};
    if (areNumbers) {
        tensor.setData(isBigEndian_ ? byteSwappedData(type, plainData(type, stored)) : plainData(type, stored));
    } else {
        tensor.setData([stored, swaps = isBigEndian_](const std::stop_token&) {
            return std::make_unique<TextListReader>(stored, swaps);
        });
    }
    return {std::make_shared<const Tensor>(std::move(tensor))};
}

}  // namespace netloupe::gguf
