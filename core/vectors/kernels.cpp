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
    [[maybe_unused]] const auto stored = hn::LoadU(hn::Rebind<Stored, Doubles>(), elements);
    if constexpr (Type == ElementType::Float64) {
        return stored;
    } else if constexpr (Type == ElementType::Float16) {
        return hn::PromoteTo(doubles, floatsOfHalves(hn::PromoteTo(words, stored)));
    } else if constexpr (Type == ElementType::BFloat16) {
#if HWY_TARGET <= HWY_AVX3
        // One shuffle does the work of widening and shifting. An index with its top bit set gives a zero.
        constexpr hn::Repartition<std::uint8_t, decltype(words)> bytes;
        const auto indices = hn::BitCast(
            bytes, hn::Add(hn::Mul(hn::Iota(words, 0), hn::Set(words, 0x0202'0000)), hn::Set(words, 0x0100'8080)));
        const auto row = hn::LoadDup128(bytes, reinterpret_cast<const std::uint8_t*>(elements));
        return hn::PromoteTo(doubles, hn::BitCast(floats, hn::TableLookupBytesOr0(row, indices)));
#else
        return hn::PromoteTo(doubles, hn::BitCast(floats, hn::ShiftLeft<16>(hn::PromoteTo(words, stored))));
#endif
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

/// The numbers as whole rows, and a last row that is filled up with NaN.
template <ElementType Type, class Stored>
class Rows {
public:
    static constexpr bool isNarrow = Type != ElementType::Float64;

    explicit Rows(Reals numbers)
        : numbers_(reinterpret_cast<const Stored*>(numbers.bytes.data())),
          whole_(numbers.bytes.size() / sizeof(last_)) {
        const std::span<std::byte> last = std::as_writable_bytes(std::span(last_));
        // With all bits set, each type has a NaN.
        std::ranges::fill(last, std::byte{0xFF});
        std::ranges::copy(numbers.bytes.subspan(whole_ * sizeof(last_)), last.begin());
    }

    std::size_t wholeRows() const { return whole_; }
    HWY_INLINE Vector inWholeRow(std::size_t row, std::size_t place) const {
        return widened<Type>(numbers_ + row * rowLength + place);
    }
    HWY_INLINE Vector at(std::size_t row, std::size_t place) const {
        return row < whole_ ? inWholeRow(row, place) : widened<Type>(&last_[place]);
    }

    /// The product of two narrow numbers is exact, so a fused instruction gives the same bits as two others.
    static HWY_INLINE Vector addProduct(Vector sum, Vector one, Vector other) {
        return isNarrow ? hn::MulAdd(one, other, sum) : hn::Add(sum, hn::Mul(one, other));
    }

private:
    const Stored* numbers_;
    std::size_t whole_;
    std::array<Stored, rowLength> last_{};
};

/// Calls `work` with the rows of each of `numbers`.
template <class Work, class... Several>
auto withRows(Work work, ElementType type, Several... numbers) {
    using enum ElementType;
    switch (type) {
        case Float16: return work(Rows<Float16, std::uint16_t>(numbers)...);
        case BFloat16: return work(Rows<BFloat16, std::uint16_t>(numbers)...);
        case Float32: return work(Rows<Float32, float>(numbers)...);
        default: return work(Rows<Float64, double>(numbers)...);
    }
}

double sumOf(const Row& row) {
    return std::accumulate(row.begin(), row.end(), 0.0);
}

HWY_INLINE hn::Mask<Doubles> areFinite(Vector numbers) {
    return hn::Lt(hn::Abs(numbers), hn::Set(doubles, infinity));
}

/// The first `unchecked` rows are taken as finite. If they are not, the sum is not either.
template <class Numbers>
Tally tallyRows(const Numbers& rows, std::size_t unchecked) {
    std::uint64_t finiteCount = unchecked * rowLength;
    std::uint64_t zeros = 0;
    std::array<Row, 4> results{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector low = hn::Set(doubles, infinity);
        Vector high = hn::Neg(low);
        Vector sum = hn::Zero(doubles);
        Vector squares = sum;
        for (std::size_t row = 0; row < unchecked; ++row) {
            const Vector number = rows.inWholeRow(row, place);
            low = hn::Min(low, number);
            high = hn::Max(high, number);
            sum = hn::Add(sum, number);
            squares = Numbers::addProduct(squares, number, number);
            zeros += hn::CountTrue(doubles, hn::Eq(number, hn::Zero(doubles)));
        }
        for (std::size_t row = unchecked; row <= rows.wholeRows(); ++row) {
            const Vector any = rows.at(row, place);
            const auto finite = areFinite(any);
            const Vector number = hn::IfThenElseZero(finite, any);
            low = hn::Min(low, hn::IfThenElse(finite, number, low));
            high = hn::Max(high, hn::IfThenElse(finite, number, high));
            sum = hn::Add(sum, number);
            squares = Numbers::addProduct(squares, number, number);
            finiteCount += hn::CountTrue(doubles, finite);
            zeros += hn::CountTrue(doubles, hn::Eq(any, hn::Zero(doubles)));
        }
        hn::StoreU(low, doubles, &results[0][place]);
        hn::StoreU(high, doubles, &results[1][place]);
        hn::StoreU(sum, doubles, &results[2][place]);
        hn::StoreU(squares, doubles, &results[3][place]);
    }
    // Processors disagree on which of the two zeros is less. Adding one makes both the same.
    return {finiteCount,
            zeros,
            std::ranges::min(results[0]) + 0.0,
            std::ranges::max(results[1]) + 0.0,
            sumOf(results[2]),
            sumOf(results[3])};
}

Tally tallyOf(Reals numbers) {
    const auto tally = [](const auto& rows) {
        const Tally hoped = tallyRows(rows, rows.wholeRows());
        return std::isfinite(hoped.sum) ? hoped : tallyRows(rows, 0);
    };
    return withRows(tally, numbers.type, numbers);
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

template <class Numbers>
Sums sumRows(const Numbers& rows, double scale, double origin, double centre) {
    Row sums{};
    Row squareSums{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector sum = hn::Zero(doubles);
        Vector squares = sum;
        for (std::size_t row = 0; row <= rows.wholeRows(); ++row) {
            const Vector number = rows.at(row, place);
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

Sums sumsAbout(Reals numbers, double scale, double origin, double centre) {
    return withRows([&](const auto& rows) { return sumRows(rows, scale, origin, centre); }, numbers.type, numbers);
}

template <class Numbers>
HWY_INLINE void addPair(Vector left, Vector right, Vector& largest, Vector& differenceSquares, Vector& products,
                        Vector& leftSquares, Vector& rightSquares) {
    const Vector difference = hn::Sub(left, right);
    const Vector square = hn::Mul(difference, difference);
    largest = hn::Max(largest, Numbers::isNarrow ? square : hn::Abs(difference));
    differenceSquares = hn::Add(differenceSquares, square);
    products = Numbers::addProduct(products, left, right);
    leftSquares = Numbers::addProduct(leftSquares, left, left);
    rightSquares = Numbers::addProduct(rightSquares, right, right);
}

/// The first `unchecked` rows are taken as finite. If they are not, the sum of squared differences is not either.
template <class Numbers>
PairSums sumPairs(const Numbers& lefts, const Numbers& rights, std::size_t unchecked) {
    std::uint64_t finite = unchecked * rowLength;
    std::array<Row, 5> results{};
    for (std::size_t place = 0; place < rowLength; place += hn::Lanes(doubles)) {
        Vector largest = hn::Zero(doubles);
        Vector differenceSquares = largest;
        Vector products = largest;
        Vector leftSquares = largest;
        Vector rightSquares = largest;
        for (std::size_t row = 0; row < unchecked; ++row) {
            addPair<Numbers>(lefts.inWholeRow(row, place), rights.inWholeRow(row, place), largest, differenceSquares,
                             products, leftSquares, rightSquares);
        }
        for (std::size_t row = unchecked; row <= lefts.wholeRows(); ++row) {
            const Vector left = lefts.at(row, place);
            const Vector right = rights.at(row, place);
            const auto both = hn::And(areFinite(left), areFinite(right));
            addPair<Numbers>(hn::IfThenElseZero(both, left), hn::IfThenElseZero(both, right), largest,
                             differenceSquares, products, leftSquares, rightSquares);
            finite += hn::CountTrue(doubles, both);
        }
        hn::StoreU(largest, doubles, &results[0][place]);
        hn::StoreU(differenceSquares, doubles, &results[1][place]);
        hn::StoreU(products, doubles, &results[2][place]);
        hn::StoreU(leftSquares, doubles, &results[3][place]);
        hn::StoreU(rightSquares, doubles, &results[4][place]);
    }
    // The root of a square is exact unless that overflows or underflows, which those of narrow numbers cannot.
    const double largest = Numbers::isNarrow ? std::sqrt(std::ranges::max(results[0])) : std::ranges::max(results[0]);
    return {finite, largest, sumOf(results[1]), sumOf(results[2]), sumOf(results[3]), sumOf(results[4])};
}

PairSums pairSumsOf(Reals lefts, Reals rights) {
    const auto sum = [](const auto& leftRows, const auto& rightRows) {
        const PairSums hoped = sumPairs(leftRows, rightRows, leftRows.wholeRows());
        return std::isfinite(hoped.differenceSquares) ? hoped : sumPairs(leftRows, rightRows, 0);
    };
    return withRows(sum, lefts.type, lefts, Reals{lefts.type, rights.bytes.first(lefts.bytes.size())});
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

bool Reals::isReal(ElementType type) {
    using enum ElementType;
    return type == Float16 || type == BFloat16 || type == Float32 || type == Float64;
}

bool widen(ElementType type, std::span<const std::byte> elements, std::span<double> numbers) {
    return HWY_DYNAMIC_DISPATCH(widen)(type, elements, numbers);
}

Tally tallyOf(Reals numbers) {
    return HWY_DYNAMIC_DISPATCH(tallyOf)(numbers);
}

std::size_t positionOf(std::span<const double> numbers, double wanted) {
    return HWY_DYNAMIC_DISPATCH(positionOf)(numbers, wanted);
}

Sums sumsAbout(Reals numbers, double scale, double origin, double centre) {
    return HWY_DYNAMIC_DISPATCH(sumsAbout)(numbers, scale, origin, centre);
}

PairSums pairSumsOf(Reals lefts, Reals rights) {
    return HWY_DYNAMIC_DISPATCH(pairSumsOf)(lefts, rights);
}

}  // namespace netloupe::vectors
#endif
