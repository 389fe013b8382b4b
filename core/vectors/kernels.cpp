#include "core/vectors/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/vectors/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace netloupe::vectors::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Sums are kept apart for each place in a row of this many numbers, however long a vector is. So all processors add
/// in one order.
constexpr std::size_t rowLength = 8;
using Row = std::array<double, rowLength>;
using Doubles = hn::CappedTag<double, rowLength>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles doubles;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The numbers as whole rows, and a last row that is filled up with NaN.
class Rows {
public:
    explicit Rows(std::span<const double> numbers) : numbers_(numbers.data()), whole_(numbers.size() / rowLength) {
        last_.fill(std::numeric_limits<double>::quiet_NaN());
        std::ranges::copy(numbers.subspan(whole_ * rowLength), last_.begin());
    }

    std::size_t size() const { return whole_ + 1; }
    const double* operator[](std::size_t row) const { return row < whole_ ? numbers_ + row * rowLength : last_.data(); }

private:
    const double* numbers_;
    std::size_t whole_;
    Row last_{};
};

double sumOf(const Row& row) {
    return std::accumulate(row.begin(), row.end(), 0.0);
}

HWY_INLINE hn::Mask<Doubles> areFinite(Vector numbers) {
    return hn::Lt(hn::Abs(numbers), hn::Set(doubles, infinity));
}

/// With `TakesAllAsFinite`, the result holds only if its sum is finite.
template <bool TakesAllAsFinite>
Tally tallyRows(const Rows& rows) {
    Tally tally;
    Row lows{};
    Row highs{};
    Row sums{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector low = hn::Set(doubles, infinity);
        Vector high = hn::Neg(low);
        Vector sum = hn::Zero(doubles);
        const std::size_t unchecked = TakesAllAsFinite ? rows.size() - 1 : 0;
        std::size_t zeros = 0;
        for (std::size_t row = 0; row < unchecked; ++row) {
            const Vector number = hn::LoadU(doubles, rows[row] + place);
            low = hn::Min(low, number);
            high = hn::Max(high, number);
            sum = hn::Add(sum, number);
            zeros += hn::CountTrue(doubles, hn::Eq(number, hn::Zero(doubles)));
        }
        tally.finite += unchecked * hn::Lanes(doubles);
        tally.zeros += zeros;
        for (std::size_t row = unchecked; row < rows.size(); ++row) {
            const Vector number = hn::LoadU(doubles, rows[row] + place);
            const auto finite = areFinite(number);
            low = hn::Min(low, hn::IfThenElse(finite, number, hn::Set(doubles, infinity)));
            high = hn::Max(high, hn::IfThenElse(finite, number, hn::Set(doubles, -infinity)));
            sum = hn::Add(sum, hn::IfThenElseZero(finite, number));
            tally.finite += hn::CountTrue(doubles, finite);
            tally.zeros += hn::CountTrue(doubles, hn::Eq(number, hn::Zero(doubles)));
        }
        hn::StoreU(low, doubles, &lows[place]);
        hn::StoreU(high, doubles, &highs[place]);
        hn::StoreU(sum, doubles, &sums[place]);
    }
    // Processors disagree on which of the two zeros is less. Adding one makes both the same.
    tally.lowest = std::ranges::min(lows) + 0.0;
    tally.highest = std::ranges::max(highs) + 0.0;
    tally.sum = sumOf(sums);
    return tally;
}

Tally tallyOf(std::span<const double> numbers) {
    const Rows rows(numbers);
    const Tally hoped = tallyRows<true>(rows);
    return std::isfinite(hoped.sum) ? hoped : tallyRows<false>(rows);
}

std::size_t positionOf(std::span<const double> numbers, double wanted) {
    const std::size_t step = hn::Lanes(doubles);
    std::size_t at = 0;
    while (at + step <= numbers.size() &&
           hn::AllFalse(doubles, hn::Eq(hn::LoadU(doubles, numbers.data() + at), hn::Set(doubles, wanted)))) {
        at += step;
    }
    return at + (std::ranges::find(numbers.subspan(at), wanted) - numbers.subspan(at).begin());
}

Sums sumsAbout(std::span<const double> numbers, double scale, double origin, double centre) {
    const Rows rows(numbers);
    Row sums{};
    Row squareSums{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector sum = hn::Zero(doubles);
        Vector squares = sum;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Vector number = hn::LoadU(doubles, rows[row] + place);
            const Vector moved = hn::Sub(hn::Mul(number, hn::Set(doubles, scale)), hn::Set(doubles, origin));
            const Vector distance = hn::IfThenElseZero(areFinite(number), hn::Sub(moved, hn::Set(doubles, centre)));
            sum = hn::Add(sum, distance);
            squares = hn::Add(squares, hn::Mul(distance, distance));
        }
        hn::StoreU(sum, doubles, &sums[place]);
        hn::StoreU(squares, doubles, &squareSums[place]);
    }
    return {sumOf(sums), sumOf(squareSums)};
}

PairSums pairSumsOf(std::span<const double> lefts, std::span<const double> rights) {
    const Rows leftRows(lefts);
    const Rows rightRows(rights.first(lefts.size()));
    std::uint64_t finite = 0;
    std::array<Row, 5> results{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector largest = hn::Zero(doubles);
        Vector differenceSquares = largest;
        Vector products = largest;
        Vector leftSquares = largest;
        Vector rightSquares = largest;
        for (std::size_t row = 0; row < leftRows.size(); ++row) {
            const Vector anyLeft = hn::LoadU(doubles, leftRows[row] + place);
            const Vector anyRight = hn::LoadU(doubles, rightRows[row] + place);
            const auto both = hn::And(areFinite(anyLeft), areFinite(anyRight));
            const Vector left = hn::IfThenElseZero(both, anyLeft);
            const Vector right = hn::IfThenElseZero(both, anyRight);
            const Vector difference = hn::Abs(hn::Sub(left, right));
            largest = hn::Max(largest, difference);
            differenceSquares = hn::Add(differenceSquares, hn::Mul(difference, difference));
            products = hn::Add(products, hn::Mul(left, right));
            leftSquares = hn::Add(leftSquares, hn::Mul(left, left));
            rightSquares = hn::Add(rightSquares, hn::Mul(right, right));
            finite += hn::CountTrue(doubles, both);
        }
        hn::StoreU(largest, doubles, &results[0][place]);
        hn::StoreU(differenceSquares, doubles, &results[1][place]);
        hn::StoreU(products, doubles, &results[2][place]);
        hn::StoreU(leftSquares, doubles, &results[3][place]);
        hn::StoreU(rightSquares, doubles, &results[4][place]);
    }
    return {finite,           std::ranges::max(results[0]), sumOf(results[1]), sumOf(results[2]), sumOf(results[3]),
            sumOf(results[4])};
}

constexpr hn::Rebind<float, Doubles> floats;
constexpr hn::Rebind<std::int32_t, Doubles> integers;
constexpr hn::Rebind<std::uint32_t, Doubles> words;

/// Highway's own conversion leaves out NaN and infinities where the processor has no instruction for it.
HWY_INLINE hn::Vec<decltype(floats)> floatsOfHalves(hn::Vec<decltype(words)> bits) {
    const auto magnitude = hn::And(bits, hn::Set(words, 0x7FFF));
    const auto sign = hn::ShiftLeft<16>(hn::Xor(bits, magnitude));
    const auto exponent = hn::ShiftRight<10>(magnitude);
    const auto addedBias = hn::IfThenElse(hn::Eq(exponent, hn::Set(words, 31)), hn::Set(words, (255U - 31) << 23U),
                                          hn::Set(words, (127U - 15) << 23U));
    const auto normal = hn::Add(hn::ShiftLeft<13>(magnitude), addedBias);
    const auto subnormal = hn::Mul(hn::ConvertTo(floats, hn::BitCast(integers, magnitude)), hn::Set(floats, 0x1p-24F));
    const auto positive = hn::IfThenElse(hn::Eq(exponent, hn::Zero(words)), hn::BitCast(words, subnormal), normal);
    return hn::BitCast(floats, hn::Or(positive, sign));
}

template <ElementType Type, class Stored>
HWY_INLINE Vector widened(const Stored* elements) {
    const auto stored = hn::LoadU(hn::Rebind<Stored, Doubles>(), elements);
    if constexpr (Type == ElementType::Float16) {
        return hn::PromoteTo(doubles, floatsOfHalves(hn::PromoteTo(words, stored)));
    } else if constexpr (Type == ElementType::BFloat16) {
        return hn::PromoteTo(doubles, hn::BitCast(floats, hn::ShiftLeft<16>(hn::PromoteTo(words, stored))));
    } else if constexpr (sizeof(Stored) < 4) {
        return hn::PromoteTo(doubles, hn::PromoteTo(integers, stored));
    } else {
        return hn::PromoteTo(doubles, stored);
    }
}

template <ElementType Type, class Stored>
bool widenAll(std::span<const std::byte> bytes, std::span<double> numbers) {
    const auto* elements = reinterpret_cast<const Stored*>(bytes.first(numbers.size() * sizeof(Stored)).data());
    const std::size_t step = hn::Lanes(doubles);
    std::size_t at = 0;
    for (; at + step <= numbers.size(); at += step) {
        hn::StoreU(widened<Type>(elements + at), doubles, numbers.data() + at);
    }
    std::array<Stored, rowLength> rest{};
    Row widenedRest{};
    std::copy_n(elements + at, numbers.size() - at, rest.begin());
    hn::StoreU(widened<Type>(rest.data()), doubles, widenedRest.data());
    std::copy_n(widenedRest.begin(), numbers.size() - at, numbers.data() + at);
    return true;
}

bool widen(ElementType type, std::span<const std::byte> elements, std::span<double> numbers) {
    using enum ElementType;
    switch (type) {
        case Int2:
        case Int4:
        case Int8: return widenAll<Int8, std::int8_t>(elements, numbers);
        case UInt2:
        case UInt4:
        case UInt8: return widenAll<UInt8, std::uint8_t>(elements, numbers);
        case Int16: return widenAll<Int16, std::int16_t>(elements, numbers);
        case UInt16: return widenAll<UInt16, std::uint16_t>(elements, numbers);
        case Int32: return widenAll<Int32, std::int32_t>(elements, numbers);
        case Float16: return widenAll<Float16, std::uint16_t>(elements, numbers);
        case BFloat16: return widenAll<BFloat16, std::uint16_t>(elements, numbers);
        case Float32: return widenAll<Float32, float>(elements, numbers);
        default: return false;
    }
}

}  // namespace netloupe::vectors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace netloupe::vectors {

HWY_EXPORT(widen);
HWY_EXPORT(tallyOf);
HWY_EXPORT(positionOf);
HWY_EXPORT(sumsAbout);
HWY_EXPORT(pairSumsOf);

bool widen(ElementType type, std::span<const std::byte> elements, std::span<double> numbers) {
    return HWY_DYNAMIC_DISPATCH(widen)(type, elements, numbers);
}

Tally tallyOf(std::span<const double> numbers) {
    return HWY_DYNAMIC_DISPATCH(tallyOf)(numbers);
}

std::size_t positionOf(std::span<const double> numbers, double wanted) {
    return HWY_DYNAMIC_DISPATCH(positionOf)(numbers, wanted);
}

Sums sumsAbout(std::span<const double> numbers, double scale, double origin, double centre) {
    return HWY_DYNAMIC_DISPATCH(sumsAbout)(numbers, scale, origin, centre);
}

PairSums pairSumsOf(std::span<const double> lefts, std::span<const double> rights) {
    return HWY_DYNAMIC_DISPATCH(pairSumsOf)(lefts, rights);
}

}  // namespace netloupe::vectors
#endif
