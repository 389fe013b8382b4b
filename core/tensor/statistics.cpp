#include "core/tensor/statistics.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Doubles cannot tell neighbouring 64-bit integers apart, so these are compared as they are.
template <class Integer>
void widenExactly(Statistics& statistics, std::span<const std::byte> elements) {
    const auto [least, most] = std::ranges::minmax(
        std::span(reinterpret_cast<const Integer*>(elements.data()), elements.size() / sizeof(Integer)));
    statistics.min = std::min(least, std::get<Integer>(statistics.min.value_or(least)));
    statistics.max = std::max(most, std::get<Integer>(statistics.max.value_or(most)));
}

Scalar asScalarOf(ElementType type, double number) {
    if (kindOf(type) == ElementKind::Float && type != ElementType::Float64) {
        return static_cast<float>(number);
    }
    return isInteger(type) || type == ElementType::Bool ? Scalar(static_cast<std::int64_t>(number)) : Scalar(number);
}

/// Each chunk is summed about its own mean and then merged, so that a large offset costs no precision. The extended
/// type keeps sums of the largest doubles from overflowing.
class Moments {
public:
    void add(std::span<const double> numbers, Statistics& statistics) {
        long double sum = 0;
        std::uint64_t count = 0;
        for (const double number : numbers) {
            if (std::isfinite(number)) {
                sum += number;
                ++count;
                statistics.zeros += number == 0 ? 1 : 0;
                lowest_ = std::min(lowest_, number);
                highest_ = std::max(highest_, number);
            } else {
                ++(std::isnan(number) ? statistics.nans : statistics.infinities);
            }
        }
        if (count == 0) {
            return;
        }
        const long double mean = sum / count;
        long double squares = 0;
        for (const double number : numbers) {
            squares += std::isfinite(number) ? (number - mean) * (number - mean) : 0;
        }
        const long double share = static_cast<long double>(count) / (statistics.finite + count);
        squares_ += squares + (mean - mean_) * (mean - mean_) * statistics.finite * share;
        mean_ += (mean - mean_) * share;
        statistics.finite += count;
        statistics.lowest = lowest_;
        statistics.highest = highest_;
        statistics.mean = static_cast<double>(mean_);
        statistics.deviation = static_cast<double>(std::sqrt(squares_ / statistics.finite));
    }

private:
    double lowest_ = std::numeric_limits<double>::max();
    double highest_ = std::numeric_limits<double>::lowest();
    long double mean_ = 0;
    long double squares_ = 0;
};

void notePositions(Statistics& now, const Statistics& before, std::span<const double> numbers, std::uint64_t first) {
    const auto positionOf = [&](auto fits) { return first + (std::ranges::find_if(numbers, fits) - numbers.begin()); };
    const bool isStart = before.finite == 0 && now.finite > 0;
    if (isStart || now.lowest < before.lowest) {
        now.lowestAt = positionOf([&](double number) { return number == now.lowest; });
    }
    if (isStart || now.highest > before.highest) {
        now.highestAt = positionOf([&](double number) { return number == now.highest; });
    }
    if (before.nans == 0 && now.nans > 0) {
        now.nonFiniteAt = positionOf([](double number) { return std::isnan(number); });
    } else if (now.nans + before.infinities == 0 && now.infinities > 0) {
        now.nonFiniteAt = positionOf([](double number) { return std::isinf(number); });
    }
}

}  // namespace

Statistics statisticsOf(const Tensor& tensor, const Progress& progress) {
    const ElementType type = tensor.dtype.element;
    NumberReader reader(tensor, progress.stop);
    Statistics statistics;
    Moments moments;
    forEachChunk(tensor.elementCount(), progress, [&](std::uint64_t first, std::size_t count) {
        const Statistics before = statistics;
        const std::span<const double> numbers = reader.read(first, count);
        moments.add(numbers, statistics);
        notePositions(statistics, before, numbers, first);
        if (type == ElementType::Int64) {
            widenExactly<std::int64_t>(statistics, reader.elements());
        } else if (type == ElementType::UInt64) {
            widenExactly<std::uint64_t>(statistics, reader.elements());
        }
    });
    if (statistics.finite > 0 && !statistics.min) {
        statistics.min = asScalarOf(type, statistics.lowest);
        statistics.max = asScalarOf(type, statistics.highest);
    }
    return statistics;
}

std::vector<std::uint64_t> histogramOf(const Tensor& tensor, const Bins& bins, const Progress& progress) {
    std::vector<std::uint64_t> counts(bins.count);
    NumberReader reader(tensor, progress.stop);
    forEachChunk(tensor.elementCount(), progress, [&](std::uint64_t first, std::size_t count) {
        for (const double number : reader.read(first, count)) {
            if (number >= bins.lowest && number <= bins.highest) {
                ++counts[bins.of(number)];
            }
        }
    });
    return counts;
}

}  // namespace netloupe
