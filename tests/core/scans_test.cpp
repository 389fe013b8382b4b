#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include <hwy/targets.h>

#include "core/analysis/diff/tensor_difference.h"
#include "core/model/parallel.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/small_floats.h"
#include "core/tensor/statistics.h"
#include "core/tensor/stored_data.h"
#include "formats/gguf/tensor_types.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using ResultBits = std::vector<std::uint64_t>;

/// NaNs count as one, since processors differ in which of two they pass on.
void addBits(ResultBits& bits, std::span<const double> numbers) {
    for (const double number : numbers) {
        bits.push_back(std::isnan(number) ? UINT64_MAX : std::bit_cast<std::uint64_t>(number));
    }
}

ResultBits bitsOfScans(const Tensor& tensor, const Tensor& other) {
    const Statistics found = statisticsOf(tensor);
    const TensorDifference difference = differenceOf(tensor, other);
    ResultBits bits{
        found.finite,    found.zeros,       found.nans,         found.infinities,         found.lowestAt,
        found.highestAt, found.nonFiniteAt, difference.newNans, difference.newInfinities, difference.newlyFinite};
    addBits(bits, std::array{found.lowest, found.highest, found.mean, found.deviation, difference.largest.value_or(-1),
                             difference.rootMeanSquare.value_or(-1), difference.cosine.value_or(-2)});
    return bits;
}

/// Highway lists the best instruction set first, and its plain C++ last.
void expectSameOnAllProcessors(const std::function<ResultBits()>& compute) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    ASSERT_NE(targets.back() & (HWY_SCALAR | HWY_EMU128), 0);
    std::vector<ResultBits> results;
    for (const std::int64_t target : targets) {
        hwy::SetSupportedTargetsForTest(target);
        results.push_back(compute());
    }
    hwy::SetSupportedTargetsForTest(0);
    for (std::size_t index = 0; index < targets.size(); ++index) {
        ASSERT_TRUE(results[index] == results.back()) << hwy::TargetName(targets[index]);
    }
}

std::vector<std::uint8_t> randomBytes(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::uint8_t> bytes(count);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

Tensor randomTensor(ElementType type, std::int64_t count, unsigned seed) {
    Tensor tensor{.dtype = type, .shape = {count}};
    attachPlainData(tensor, bytesOf(randomBytes(packedSize(type, count), seed)));
    return tensor;
}

std::vector<double> normalNumbers(std::size_t count, double mean, double deviation, unsigned seed = 1) {
    std::mt19937 random(seed);
    std::normal_distribution<double> normal;
    std::vector<double> numbers(count);
    std::ranges::generate(numbers, [&] { return mean + deviation * normal(random); });
    return numbers;
}

TEST(Scans, WidenEveryPatternOfSixteenBitsExactly) {
    std::vector<std::uint16_t> patterns(1U << 16U);
    std::iota(patterns.begin(), patterns.end(), 0);
    for (const auto& [type, convert] :
         {std::pair(ElementType::Float16, &halfToFloat), {ElementType::BFloat16, &bfloat16ToFloat}}) {
        std::vector<double> numbers;
        std::ranges::transform(patterns, std::back_inserter(numbers), convert);
        ResultBits expected;
        addBits(expected, numbers);
        expectSameOnAllProcessors([&, stored = vectorOf(type, patterns)] {
            ResultBits bits;
            addBits(bits, allNumbers(*stored));
            EXPECT_TRUE(bits == expected);
            return bits;
        });
    }
}

TEST(Scans, GiveTheSameBitsOnAllProcessorsForAnyBytesAndLength) {
    using enum ElementType;
    for (const ElementType type :
         {Int4, Int8, UInt8, Int16, UInt16, Int32, Int64, Float16, BFloat16, Float32, Float64}) {
        for (const std::int64_t count : {0, 1, 2, 3, 7, 8, 9, 15, 17, 1001, 32768, 32769, 70003}) {
            SCOPED_TRACE(fmt::format("{} of {}", count, nameOf(type)));
            const std::array tensors{randomTensor(type, count, 1), randomTensor(type, count, 2)};
            expectSameOnAllProcessors([&] { return bitsOfScans(tensors[0], tensors[1]); });
        }
    }
}

TEST(Scans, GiveTheSameBitsForFloatsAsForTheirDoubles) {
    for (const double mean : {0.0, 0.9, 1.1, 1e6}) {
        const std::vector<double> drawn = normalNumbers(70'003, mean, 1);
        const std::vector<float> floats(drawn.begin(), drawn.end());
        const std::vector<float> reversed(floats.rbegin(), floats.rend());
        const auto asDoubles = [](const std::vector<float>& narrow) {
            return vectorOf(ElementType::Float64, std::vector<double>(narrow.begin(), narrow.end()));
        };
        const ResultBits expected = bitsOfScans(*asDoubles(floats), *asDoubles(reversed));
        const TensorPtr stored = vectorOf(ElementType::Float32, floats);
        expectSameOnAllProcessors([&] {
            EXPECT_EQ(bitsOfScans(*stored, *asDoubles(reversed)), expected);
            EXPECT_EQ(bitsOfScans(*stored, *vectorOf(ElementType::Float32, reversed)), expected);
            return expected;
        });
    }
}

TEST(Scans, TreatOddNumbersAlikeInEveryPlaceOfAVector) {
    for (const double odd : {double{NAN}, double{INFINITY}, -double{INFINITY}, -0.0, 0.0, 5e-324, 1e-41, -1.7e308}) {
        for (std::size_t place = 0; place < 19; ++place) {
            std::vector<double> numbers = normalNumbers(19, 5, 1);
            std::vector<double> others = normalNumbers(19, 5, 1, 2);
            numbers[place] = others[place] = odd;
            const std::array tensors{vectorOf(ElementType::Float64, numbers), vectorOf(ElementType::Float64, others)};
            expectSameOnAllProcessors([&] { return bitsOfScans(*tensors[0], *tensors[1]); });

            const Statistics found = statisticsOf(*tensors[0]);
            EXPECT_EQ(std::isfinite(odd) ? found.lowestAt : found.nonFiniteAt, place);
            EXPECT_EQ(found.finite, std::isfinite(odd) ? 19 : 18);
        }
    }
}

TEST(Scans, GiveTheSameBitsOnAnyNumberOfThreads) {
    const std::vector<double> numbers = normalNumbers(2'000'003, 3, 2);
    const TensorPtr other = vectorOf(ElementType::Float64, normalNumbers(numbers.size(), 3, 2, 2));
    Tensor inOrder{.dtype = ElementType::Float64, .shape = other->shape};
    inOrder.setData(computedData<double>([&](const std::stop_token&) {
        return [&, next = std::uint64_t{0}](std::uint64_t first, std::span<double> out) mutable {
            EXPECT_EQ(std::exchange(next, first + out.size()), first);
            std::ranges::copy(std::span(numbers).subspan(first, out.size()), out.begin());
        };
    }));
    setThreadCount(1);
    const ResultBits alone = bitsOfScans(inOrder, *other);
    for (const std::size_t threads : {2, 3, 7}) {
        setThreadCount(threads);
        EXPECT_EQ(bitsOfScans(inOrder, *other), alone);
        EXPECT_EQ(bitsOfScans(*vectorOf(ElementType::Float64, numbers), *other), alone);
    }
    setThreadCount(0);
}

TEST(Scans, KeepTheMeanAndDeviationAccurateAtAnyDistanceAndScale) {
    for (const auto& [centre, spread] : {std::pair(0.0, 1.0),
                                         {0.99, 1.0},
                                         {1e3, 1.0},
                                         {1e9, 1.0},
                                         {-1e15, 1.0},
                                         {1e300, 1e290},
                                         {0.0, 1e307},
                                         {1e-300, 1e-305}}) {
        const std::vector<double> numbers = normalNumbers(300'001, centre, spread);
        // Less the centre and in units of the spread, plain sums are accurate enough.
        long double sum = 0;
        long double squares = 0;
        for (const double number : numbers) {
            const long double distance = (static_cast<long double>(number) - centre) / spread;
            sum += distance;
            squares += distance * distance;
        }
        const long double offset = sum / numbers.size();
        const auto deviation = static_cast<double>(std::sqrt(squares / numbers.size() - offset * offset));

        const Statistics found = statisticsOf(*vectorOf(ElementType::Float64, numbers));
        EXPECT_NEAR(found.mean, static_cast<double>(centre + offset * spread),
                    std::abs(centre) * 2e-15 + spread * 1e-15);
        EXPECT_NEAR(found.deviation / spread, deviation, 1e-13) << centre;
    }
}

TEST(Scans, NameTheFirstOfEqualExtremesAndANanBeforeAnInfinity) {
    std::vector<float> numbers(1'000'000, 1);
    numbers[40'000] = numbers[900'000] = -2;
    numbers[500'000] = numbers[500'001] = 3;
    numbers[5] = INFINITY;
    numbers[700'000] = numbers[800'000] = NAN;

    const Statistics found = statisticsOf(*vectorOf(ElementType::Float32, numbers));
    EXPECT_THAT((std::array{found.lowestAt, found.highestAt, found.nonFiniteAt}),
                testing::ElementsAre(40'000, 500'000, 700'000));
}

TEST(Scans, PassOnAFailureOfAnyThread) {
    Tensor broken{.dtype = ElementType::Float32, .shape = {std::int64_t{1} << 40}};
    broken.setData(computedData<float>([](const std::stop_token&) {
        return [](std::uint64_t first, std::span<float>) {
            if (first == 50 * chunkSize) {
                throw Error("damaged");
            }
        };
    }));
    setThreadCount(4);
    EXPECT_THROW(statisticsOf(broken), Error);
    setThreadCount(0);
}

TEST(Scans, DecodeQuantisedBlocksAlikeOnAllProcessorsAndFromAnyStart) {
    // Q4_0, Q8_0, Q4_K, Q5_K and Q6_K
    for (const std::uint32_t type : {2, 8, 12, 13, 14}) {
        Tensor tensor{.shape = {37, 256}};
        tensor.storedBytes = *gguf::storedSizeOf(type, tensor.shape);
        gguf::attachTypedData(tensor, type, bytesOf(randomBytes(tensor.storedBytes, type)), false);
        expectSameOnAllProcessors([&] {
            ResultBits whole;
            ResultBits part;
            addBits(whole, allNumbers(tensor));
            addBits(part, NumberReader(tensor, {}).read(301, 777));
            EXPECT_TRUE(std::ranges::equal(part, std::span(whole).subspan(301, 777)));
            return whole;
        });
    }
}

}  // namespace
}  // namespace netloupe::test
