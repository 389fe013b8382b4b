#include "formats/mlir/number_bytes.h"

#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "core/model/errors.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe::mlir {
namespace {

using CodesByValue = std::map<double, std::uint16_t>;

/// For floats of at most 16 bits, of which there are few enough to list.
CodesByValue listCodes(ElementType type) {
    std::string bytes;
    const std::uint32_t count = 1U << bitsOf(type);
    for (std::uint32_t code = 0; code < count; ++code) {
        bytes.append(reinterpret_cast<const char*>(&code), widthOf(type));
    }
    Tensor all{.dtype = type, .shape = {count}};
    attachUnpackedData(all, ByteRange::holding(std::move(bytes)));
    CodesByValue codes;
    std::uint16_t code = 0;
    for (const double value : allNumbers(all)) {
        if (std::isfinite(value)) {
            codes.emplace(value, code);
        }
        ++code;
    }
    return codes;
}

std::uint16_t nearestCode(double number, ElementType type) {
    static std::mutex mutex;
    static std::map<ElementType, CodesByValue> lists;
    const std::scoped_lock lock(mutex);
    const CodesByValue& codes = lists.contains(type) ? lists[type] : lists[type] = listCodes(type);
    const auto above = codes.lower_bound(number);
    if (above == codes.begin()) {
        return above->second;
    }
    const auto below = std::prev(above);
    return above == codes.end() || number - below->first < above->first - number ? below->second : above->second;
}

std::optional<std::uint64_t> bitsOfLiteral(std::string_view literal, ElementType type) {
    std::uint64_t bits = 0;
    if (literal.starts_with("0x")) {
        return std::from_chars(literal.begin() + 2, literal.end(), bits, 16).ptr == literal.end() ? std::optional(bits)
                                                                                                  : std::nullopt;
    }
    if (literal == "true" || literal == "false") {
        return literal == "true" ? 1 : 0;
    }
    if (kindOf(type) != ElementKind::Float) {
        const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(literal);
        return whole ? *whole : parseNumber<std::uint64_t>(literal);
    }
    const std::optional<double> real = parseNumber<double>(literal);
    if (!real) {
        return std::nullopt;
    }
    if (type == ElementType::Float64) {
        return std::bit_cast<std::uint64_t>(*real);
    }
    return type == ElementType::Float32 ? std::bit_cast<std::uint32_t>(static_cast<float>(*real))
                                        : nearestCode(*real, type);
}

class HexSource : public Source {
public:
    explicit HexSource(ByteRange digits) : digits_(std::move(digits)) {}

    const std::string& name() const override { return digits_.source()->name(); }
    std::uint64_t size() const override { return digits_.size() / 2; }
    SourcePtr openSideFile(std::string_view relativePath) const override {
        return digits_.source()->openSideFile(relativePath);
    }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        const std::string digits = digits_.slice(2 * offset, 2 * out.size()).readAll();
        for (std::size_t index = 0; index < out.size(); ++index) {
            const char* pair = digits.data() + 2 * index;
            std::uint8_t byte = 0;
            if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) {
                throw Error("its data has a character that is no hexadecimal digit");
            }
            out[index] = std::byte{byte};
        }
    }

private:
    ByteRange digits_;
};

}  // namespace

void appendElement(std::string& bytes, std::string_view literal, ElementType type) {
    if (kindOf(type) == ElementKind::Complex) {
        type = type == ElementType::Complex64 ? ElementType::Float32 : ElementType::Float64;
    }
    const std::optional<std::uint64_t> bits = bitsOfLiteral(literal, type);
    if (!bits) {
        throw Error(shortened(literal, 40) + " is no element of its type");
    }
    bytes.append(reinterpret_cast<const char*>(&*bits), widthOf(type));
}

ByteRange bytesSpelledBy(const ByteRange& digits) {
    return ByteRange(std::make_shared<HexSource>(digits));
}

}  // namespace netloupe::mlir
