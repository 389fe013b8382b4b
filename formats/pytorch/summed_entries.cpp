#include "formats/pytorch/summed_entries.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <cstring>
#include <numeric>

#include <fp16.h>

#include "core/model/errors.h"
#include "core/tensor/small_floats.h"
#include "core/tensor/stored_data.h"

namespace netloupe::pytorch {

namespace {

/// Rounds to the nearest, and a tie to the even one.
std::uint16_t bfloat16Of(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return static_cast<std::uint16_t>((bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U);
}

template <class Stored, class Add = std::plus<>>
void addAs(std::span<char> sum, std::span<const char> term, Add add = {}) {
    Stored left{};
    Stored right{};
    std::memcpy(static_cast<void*>(&left), sum.data(), sum.size());
    std::memcpy(static_cast<void*>(&right), term.data(), term.size());
    left = add(left, right);
    std::memcpy(sum.data(), &left, sum.size());
}

std::uint16_t sumOfHalves(std::uint16_t left, std::uint16_t right) {
    return fp16_ieee_from_fp32_value(halfToFloat(left) + halfToFloat(right));
}

std::uint16_t sumOfBFloats(std::uint16_t left, std::uint16_t right) {
    return bfloat16Of(bfloat16ToFloat(left) + bfloat16ToFloat(right));
}

void addElement(ElementType type, std::span<char> sum, std::span<const char> term) {
    if (isInteger(type)) {
        // The low bytes of the sum are right for every width and sign.
        addAs<std::uint64_t>(sum, term);
        return;
    }
    using enum ElementType;
    switch (type) {
        case Bool: return addAs<std::uint8_t>(sum, term, std::bit_or<std::uint8_t>());
        case Float16: return addAs<std::uint16_t>(sum, term, sumOfHalves);
        case BFloat16: return addAs<std::uint16_t>(sum, term, sumOfBFloats);
        case Float32: return addAs<float>(sum, term);
        case Float64: return addAs<double>(sum, term);
        case Complex64: return addAs<std::complex<float>>(sum, term);
        case Complex128: return addAs<std::complex<double>>(sum, term);
        default: throw Error("the sparse tensor has entries at one position, which its type cannot add");
    }
}

}  // namespace

TensorData summedEntries(const Tensor& values, std::span<const std::uint64_t> positions, const std::stop_token& stop) {
    if (std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end()) {
        return values.data;
    }
    const ElementType type = values.dtype.element;
    const std::size_t width = widthOf(type);
    std::string bytes(positions.size() * width, 0);
    values.open(stop)->read(0, std::as_writable_bytes(std::span(bytes)));
    std::vector<std::size_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t entry) { return positions[entry]; });
    const auto element = [&](std::size_t rank) { return std::span(bytes).subspan(order[rank] * width, width); };
    for (std::size_t rank = 1; rank < order.size(); ++rank) {
        if (positions[order[rank]] == positions[order[rank - 1]]) {
            addElement(type, element(rank), element(rank - 1));
        }
    }
    return plainData(type, ByteRange::holding(std::move(bytes)), 1);
}

}  // namespace netloupe::pytorch
