#include "core/tensor/elements.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "core/model/attribute.h"
#include "core/model/overloaded.h"
#include "core/model/progress.h"
#include "core/tensor/small_floats.h"
#include "core/vectors/kernels.h"

namespace netloupe {
namespace {

static_assert(std::endian::native == std::endian::little, "tensor elements are used in the byte order of the files");

template <class Stored, class Convert, class Sink>
void convertEach(std::span<const std::byte> elements, Convert convert, Sink& sink) {
    for (std::size_t at = 0; at + sizeof(Stored) <= elements.size(); at += sizeof(Stored)) {
        Stored stored{};
        std::memcpy(&stored, elements.data() + at, sizeof(Stored));
        sink(convert(stored));
    }
}

/// Calls `sink` with each element, as the alternative of Scalar that holds it.
template <class Sink>
void forEachElement(ElementType type, std::span<const std::byte> elements, Sink sink) {
    const auto same = [](auto stored) { return stored; };
    const auto toSigned = [](std::int64_t stored) { return stored; };
    const auto toUnsigned = [](std::uint64_t stored) { return stored; };
    const auto toBool = [](std::uint8_t stored) { return stored != 0; };
    using enum ElementType;
    switch (type) {
        case Bool: return convertEach<std::uint8_t>(elements, toBool, sink);
        case Int2:
        case Int4:
        case Int8: return convertEach<std::int8_t>(elements, toSigned, sink);
        case Int16: return convertEach<std::int16_t>(elements, toSigned, sink);
        case Int32: return convertEach<std::int32_t>(elements, toSigned, sink);
        case Int64: return convertEach<std::int64_t>(elements, toSigned, sink);
        case UInt2:
        case UInt4:
        case UInt8: return convertEach<std::uint8_t>(elements, toUnsigned, sink);
        case UInt16: return convertEach<std::uint16_t>(elements, toUnsigned, sink);
        case UInt32: return convertEach<std::uint32_t>(elements, toUnsigned, sink);
        case UInt64: return convertEach<std::uint64_t>(elements, toUnsigned, sink);
        case Float4E2M1:
        case Float6E2M3:
        case Float6E3M2:
        case Float8E4M3FN:
        case Float8E4M3FNUZ:
        case Float8E5M2:
        case Float8E5M2FNUZ:
        case Float8E8M0: {
            const auto lookUp = [&table = smallFloatTable(type)](std::uint8_t bits) { return table[bits]; };
            return convertEach<std::uint8_t>(elements, lookUp, sink);
        }
        case Float16: return convertEach<std::uint16_t>(elements, halfToFloat, sink);
        case BFloat16: return convertEach<std::uint16_t>(elements, bfloat16ToFloat, sink);
        case Float32: return convertEach<float>(elements, same, sink);
        case Float64: return convertEach<double>(elements, same, sink);
        case Complex64: return convertEach<std::complex<float>>(elements, same, sink);
        case Complex128: return convertEach<std::complex<double>>(elements, same, sink);
        case String:
        case Unknown: break;
    }
    throw Error("the tensor holds no numbers");
}

}  // namespace

std::vector<Scalar> readScalars(TensorReader& reader, ElementType type, std::uint64_t first, std::size_t count) {
    if (type == ElementType::String) {
        std::vector<std::string> strings(count);
        reader.readStrings(first, strings);
        return {std::make_move_iterator(strings.begin()), std::make_move_iterator(strings.end())};
    }
    std::vector<std::byte> elements(count * widthOf(type));
    reader.read(first, elements);
    std::vector<Scalar> scalars;
    scalars.reserve(count);
    forEachElement(type, elements, [&](auto element) { scalars.emplace_back(element); });
    return scalars;
}

std::vector<Scalar> leadingScalars(const Tensor& tensor, std::size_t limit, const std::stop_token& stop) {
    return readScalars(*tensor.open(stop), tensor.dtype.element, 0,
                       std::min<std::uint64_t>(limit, tensor.elementCount()));
}

std::string scalarText(const Scalar& scalar) {
    return std::visit(Overloaded{[](const std::string& text) { return '"' + text + '"'; },
                                 []<class T>(const std::complex<T>& number) {
                                     return fmt::format("{}{:+}i", number.real(), number.imag());
                                 },
                                 [](const auto& number) { return fmt::format("{}", number); }},
                      scalar);
}

void toNumbers(ElementType type, std::span<const std::byte> elements, std::span<double> numbers) {
    if (vectors::widen(type, elements, numbers)) {
        return;
    }
    double* next = numbers.data();
    forEachElement(
        type, elements.first(numbers.size() * widthOf(type)),
        Overloaded{[&](auto number) { *next++ = static_cast<double>(number); },
                   [&]<class T>(std::complex<T> number) { *next++ = std::abs(std::complex<double>(number)); }});
}

std::span<const double> NumberReader::read(std::uint64_t first, std::size_t count) {
    elements_.resize(count * widthOf(type_));
    numbers_.resize(count);
    reader_->read(first, elements_);
    toNumbers(type_, elements_, numbers_);
    return numbers_;
}

std::vector<double> allNumbers(const Tensor& tensor, const std::stop_token& stop) {
    NumberReader reader(tensor, stop);
    std::vector<double> numbers;
    forEachChunk(tensor.elementCount(), {stop, {}}, [&](std::uint64_t first, std::size_t count) {
        std::ranges::copy(reader.read(first, count), std::back_inserter(numbers));
    });
    return numbers;
}

void forEachChunk(std::uint64_t elementCount, const Progress& progress,
                  const std::function<void(std::uint64_t, std::size_t)>& visit) {
    for (std::uint64_t first = 0; first < elementCount; first += chunkSize) {
        progress.report(static_cast<double>(first) / static_cast<double>(elementCount));
        visit(first, std::min(chunkSize, elementCount - first));
    }
}

}  // namespace netloupe
