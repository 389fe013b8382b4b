#include "core/tensor/statistics.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/tensor/moments.h"
#include "core/tensor/scan.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Doubles cannot tell neighbouring 64-bit integers apart, so these are compared as they are.
template <class Integer>
void findExactRange(Statistics& statistics, std::span<const std::byte> elements) {
    const auto [least, most] = std::ranges::minmax(
        std::span(reinterpret_cast<const Integer*>(elements.data()), elements.size() / sizeof(Integer)));
    statistics.min = least;
    statistics.max = most;
}

template <class Integer>
void widenExactRange(Statistics& whole, const Statistics& part) {
    whole.min = std::min(std::get<Integer>(*part.min), std::get<Integer>(whole.min.value_or(*part.min)));
    whole.max = std::max(std::get<Integer>(*part.max), std::get<Integer>(whole.max.value_or(*part.max)));
}

Scalar asScalarOf(ElementType type, double number) {
    if (kindOf(type) == ElementKind::Float && type != ElementType::Float64) {
        return static_cast<float>(number);
    }
    return isInteger(type) || type == ElementType::Bool ? Scalar(static_cast<std::int64_t>(number)) : Scalar(number);
}

/// The extremes of the chunks that have been merged. Few later ones go beyond them, and only those are searched.
struct KnownRange {
    std::atomic<double> lowest = std::numeric_limits<double>::infinity();
    std::atomic<double> highest = -std::numeric_limits<double>::infinity();
};

/// All but the mean and the deviation.
Statistics statisticsOfChunk(ElementType type, const Chunk& chunk, const vectors::Tally& tally,
                             const KnownRange& known) {
    const Stretch& stretch = chunk.sides[0];
    Statistics part{.finite = tally.finite, .zeros = tally.zeros};
    part.lowest = tally.lowest;
    part.highest = tally.highest;
    // The tally does not keep the sign of a zero.
    const auto locate = [&](double& extreme, std::uint64_t& position) {
        const std::size_t at = vectors::positionOf(stretch.numbers(), extreme);
        extreme = stretch.numbers()[at];
        position = chunk.first + at;
    };
    if (tally.lowest < known.lowest) {
        locate(part.lowest, part.lowestAt);
    }
    if (tally.highest > known.highest) {
        locate(part.highest, part.highestAt);
    }
    if (tally.finite < stretch.size()) {
        const std::span<const double> numbers = stretch.numbers();
        part.nans = std::ranges::count_if(numbers, [](double number) { return std::isnan(number); });
        part.infinities = numbers.size() - tally.finite - part.nans;
        const auto isWorst = [&](double number) { return part.nans > 0 ? std::isnan(number) : std::isinf(number); };
        part.nonFiniteAt = chunk.first + (std::ranges::find_if(numbers, isWorst) - numbers.begin());
    }
    if (type == ElementType::Int64) {
        findExactRange<std::int64_t>(part, stretch.elements());
    } else if (type == ElementType::UInt64) {
        findExactRange<std::uint64_t>(part, stretch.elements());
    }
    return part;
}

/// `part` comes after all that `whole` covers.
void addChunk(ElementType type, Statistics& whole, const Statistics& part) {
    if (part.finite > 0 && (whole.finite == 0 || part.lowest < whole.lowest)) {
        whole.lowest = part.lowest;
        whole.lowestAt = part.lowestAt;
    }
    if (part.finite > 0 && (whole.finite == 0 || part.highest > whole.highest)) {
        whole.highest = part.highest;
        whole.highestAt = part.highestAt;
    }
    if (whole.nans == 0 && (part.nans > 0 || (whole.infinities == 0 && part.infinities > 0))) {
        whole.nonFiniteAt = part.nonFiniteAt;
    }
    if (type == ElementType::Int64) {
        widenExactRange<std::int64_t>(whole, part);
    } else if (type == ElementType::UInt64) {
        widenExactRange<std::uint64_t>(whole, part);
    }
    whole.finite += part.finite;
    whole.zeros += part.zeros;
    whole.nans += part.nans;
    whole.infinities += part.infinities;
}

}  // namespace

Statistics statisticsOf(const Tensor& tensor, const Progress& progress) {
    const ElementType type = tensor.dtype.element;
    Statistics statistics;
    Moments moments;
    KnownRange known;
    scanChunks(std::array{&tensor}, progress, [&](const Chunk& chunk) -> ChunkMerge {
        const vectors::Reals reals = chunk.sides[0].reals();
        const vectors::Tally tally = vectors::tallyOf(reals);
        return [&, part = statisticsOfChunk(type, chunk, tally, known), partMoments = Moments(reals, tally)] {
            addChunk(type, statistics, part);
            moments.add(partMoments);
            if (statistics.finite > 0) {
                known.lowest = statistics.lowest;
                known.highest = statistics.highest;
            }
        };
    });
    statistics.mean = moments.mean();
    statistics.deviation = moments.deviation();
    if (statistics.finite > 0 && !statistics.min) {
        statistics.min = asScalarOf(type, statistics.lowest);
        statistics.max = asScalarOf(type, statistics.highest);
    }
    return statistics;
}

std::vector<std::uint64_t> histogramOf(const Tensor& tensor, const Bins& bins, const Progress& progress) {
    std::vector<std::uint64_t> counts(bins.count);
    scanChunks(std::array{&tensor}, progress, [&](const Chunk& chunk) -> ChunkMerge {
        std::vector<std::uint64_t> part(bins.count);
        for (const double number : chunk.sides[0].numbers()) {
            if (number >= bins.lowest && number <= bins.highest) {
                ++part[bins.of(number)];
            }
        }
        return [&, part = std::move(part)] { std::ranges::transform(counts, part, counts.begin(), std::plus()); };
    });
    return counts;
}

}  // namespace netloupe
