#include "core/tensor/small_floats.h"

#include <bit>
#include <cmath>
#include <limits>

#include <fp16.h>

namespace netloupe {
namespace {

using FloatTable = std::array<float, 256>;
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// Every pattern read as a finite number with a sign bit and subnormals.
FloatTable finiteTable(unsigned exponentBits, unsigned mantissaBits, int bias) {
    FloatTable table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        const unsigned mantissa = bits & ((1U << mantissaBits) - 1);
        const auto exponent = static_cast<int>((bits >> mantissaBits) & ((1U << exponentBits) - 1));
        const auto significand = static_cast<float>(exponent == 0 ? mantissa : mantissa | 1U << mantissaBits);
        const float magnitude = std::ldexp(significand, std::max(exponent, 1) - bias - static_cast<int>(mantissaBits));
        table[bits] = ((bits >> (exponentBits + mantissaBits)) & 1U) != 0 ? -magnitude : magnitude;
    }
    return table;
}

FloatTable withNotANumber(FloatTable table, std::initializer_list<unsigned> patterns) {
    for (const unsigned pattern : patterns) {
        table[pattern] = notANumber;
    }
    return table;
}

template <class Decode>
FloatTable tabulated(Decode decode) {
    FloatTable table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        table[bits] = decode(bits);
    }
    return table;
}

}  // namespace

float halfToFloat(std::uint16_t bits) {
    return fp16_ieee_to_fp32_value(bits);
}

float bfloat16ToFloat(std::uint16_t bits) {
    return std::bit_cast<float>(std::uint32_t{bits} << 16U);
}

const std::array<float, 256>& smallFloatTable(ElementType type) {
    static const FloatTable e2m1 = finiteTable(2, 1, 1);
    static const FloatTable e2m3 = finiteTable(2, 3, 1);
    static const FloatTable e3m2 = finiteTable(3, 2, 3);
    static const FloatTable e4m3fn = withNotANumber(finiteTable(4, 3, 7), {0x7F, 0xFF});
    static const FloatTable e4m3fnuz = withNotANumber(finiteTable(4, 3, 8), {0x80});
    static const FloatTable e5m2fnuz = withNotANumber(finiteTable(5, 2, 16), {0x80});
    // E5M2 is the upper byte of a float16.
    static const FloatTable e5m2 =
        tabulated([](unsigned bits) { return halfToFloat(static_cast<std::uint16_t>(bits << 8U)); });
    static const FloatTable e8m0 = tabulated(
        [](unsigned bits) { return bits == 0xFF ? notANumber : std::ldexp(1.0F, static_cast<int>(bits) - 127); });
    switch (type) {
        case ElementType::Float4E2M1: return e2m1;
        case ElementType::Float6E2M3: return e2m3;
        case ElementType::Float6E3M2: return e3m2;
        case ElementType::Float8E4M3FN: return e4m3fn;
        case ElementType::Float8E4M3FNUZ: return e4m3fnuz;
        case ElementType::Float8E5M2: return e5m2;
        case ElementType::Float8E5M2FNUZ: return e5m2fnuz;
        default: return e8m0;
    }
}

}  // namespace netloupe
