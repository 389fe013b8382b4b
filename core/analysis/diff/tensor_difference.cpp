#include "core/analysis/diff/tensor_difference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/tensor/elements.h"
#include "core/tensor/scan.h"
#include "core/text/display_text.h"
#include "core/vectors/kernels.h"

namespace netloupe {
namespace {

bool sameScalars(const Tensor& one, const Tensor& other, const Progress& progress) {
    const std::unique_ptr<TensorReader> first = one.open(progress.stop);
    const std::unique_ptr<TensorReader> second = other.open(progress.stop);
    bool same = true;
    forEachChunk(one.elementCount(), progress, [&](std::uint64_t start, std::size_t count) {
        same = same &&
               std::ranges::equal(readScalars(*first, one.dtype.element, start, count),
                                  readScalars(*second, other.dtype.element, start, count), {}, scalarText, scalarText);
    });
    return same;
}

/// For an element that has become `after`, and is or was not finite.
void countNonFinite(TensorDifference& difference, double after) {
    if (std::isnan(after)) {
        ++difference.newNans;
    } else if (std::isinf(after)) {
        ++difference.newInfinities;
    } else {
        ++difference.newlyFinite;
    }
}

/// The sizes of the leading one, two and so on of its axes together.
std::set<std::uint64_t> boundariesOf(const Tensor& tensor) {
    std::set<std::uint64_t> boundaries{1};
    for (std::size_t axes = 1; axes <= tensor.shape.size(); ++axes) {
        boundaries.insert(elementCountOf(std::span(tensor.shape).first(axes)).value_or(0));
    }
    return boundaries;
}

/// So it is for 8×27 and 8×3×3×3, but not for 8×32 and 32×8.
bool haveElementsInSamePlaces(const Tensor& one, const Tensor& other) {
    const std::array boundaries{boundariesOf(one), boundariesOf(other)};
    return one.elementCount() == other.elementCount() &&
           (std::ranges::includes(boundaries[0], boundaries[1]) || std::ranges::includes(boundaries[1], boundaries[0]));
}

vectors::PairSums pairSumsIn(const Chunk& chunk) {
    const auto& [left, right] = chunk.sides;
    return left.reals().type == right.reals().type
               ? vectors::pairSumsOf(left.reals(), right.reals())
               : vectors::pairSumsOf(vectors::Reals::of(left.numbers()), vectors::Reals::of(right.numbers()));
}

/// What differs in one chunk apart from its finite numbers.
TensorDifference otherDifferenceIn(const Chunk& chunk, const vectors::PairSums& sums, bool byBytes) {
    const auto& [left, right] = chunk.sides;
    TensorDifference found;
    found.differs =
        byBytes && std::memcmp(left.elements().data(), right.elements().data(), left.elements().size()) != 0;
    if (sums.finite == left.size()) {
        return found;
    }
    const std::span<const double> lefts = left.numbers();
    const std::span<const double> rights = right.numbers();
    for (std::size_t i = 0; i < lefts.size(); ++i) {
        const bool areFinite = std::isfinite(lefts[i]) && std::isfinite(rights[i]);
        if (!areFinite && lefts[i] != rights[i] && !(std::isnan(lefts[i]) && std::isnan(rights[i]))) {
            countNonFinite(found, rights[i]);
        }
    }
    return found;
}

void addSums(vectors::PairSums& whole, const vectors::PairSums& part) {
    whole.largestDifference = std::max(whole.largestDifference, part.largestDifference);
    whole.differenceSquares += part.differenceSquares;
    whole.products += part.products;
    whole.leftSquares += part.leftSquares;
    whole.rightSquares += part.rightSquares;
}

TensorDifference numberDifference(const Tensor& one, const Tensor& other, const Progress& progress) {
    // Doubles cannot tell large integers apart.
    const bool byBytes = one.dtype == other.dtype && isInteger(one.dtype.element);
    TensorDifference result;
    vectors::PairSums sums;
    scanChunks(std::array{&one, &other}, progress, [&](const Chunk& chunk) -> ChunkMerge {
        const vectors::PairSums part = pairSumsIn(chunk);
        return [&, part, found = otherDifferenceIn(chunk, part, byBytes)] {
            addSums(sums, part);
            result.differs = result.differs || found.differs;
            result.newNans += found.newNans;
            result.newInfinities += found.newInfinities;
            result.newlyFinite += found.newlyFinite;
        };
    });
    const bool isUnbounded = result.newNans + result.newInfinities + result.newlyFinite > 0;
    const double largest = isUnbounded ? INFINITY : sums.largestDifference;
    result.differs = result.differs || largest > 0;
    result.largest = largest;
    if (std::isfinite(largest)) {
        const auto count = static_cast<double>(std::max<std::uint64_t>(one.elementCount(), 1));
        result.drift = {sums.leftSquares, sums.differenceSquares, 1, 0};
        result.rootMeanSquare = std::sqrt(sums.differenceSquares / count);
        const double length = std::sqrt(sums.leftSquares) * std::sqrt(sums.rightSquares);
        if (length > 0 && std::isfinite(length)) {
            result.cosine = std::clamp(sums.products / length, -1.0, 1.0);
        }
    }
    return result;
}

TensorDifference elementDifference(const Tensor& one, const Tensor& other, const Progress& progress) {
    if (!haveElementsInSamePlaces(one, other)) {
        return {.differs = true, .problem = "the shapes differ"};
    }
    try {
        const auto isReal = [](const Tensor& tensor) {
            return kindOf(tensor.dtype.element) != ElementKind::String &&
                   kindOf(tensor.dtype.element) != ElementKind::Complex;
        };
        return isReal(one) && isReal(other) ? numberDifference(one, other, progress)
                                            : TensorDifference{.differs = !sameScalars(one, other, progress)};
    } catch (const Error& error) {
        return TensorDifference::uncompared(error.what());
    }
}

}  // namespace

Drift& Drift::operator+=(const Drift& other) {
    squares += other.squares;
    differenceSquares += other.differenceSquares;
    measured += other.measured;
    unmeasured += other.unmeasured;
    return *this;
}

std::optional<double> Drift::relative() const {
    if (differenceSquares == 0) {
        return measured > 0 && unmeasured == 0 ? std::optional(0.0) : std::nullopt;
    }
    const double share = std::sqrt(differenceSquares / squares);
    return std::isnan(share) ? std::nullopt : std::optional(share);
}

std::string TensorDifference::remark() const {
    std::vector<std::string> parts;
    if (newNans > 0) {
        parts.push_back(groupedDigits(newNans) + " new NaN");
    }
    if (newInfinities > 0) {
        parts.push_back(groupedDigits(newInfinities) + (newInfinities == 1 ? " new infinity" : " new infinities"));
    }
    if (newlyFinite > 0) {
        parts.push_back(groupedDigits(newlyFinite) + " no longer NaN or infinite");
    }
    return parts.empty() ? problem : fmt::format("{}", fmt::join(parts, ", "));
}

std::string TensorDifference::text() const {
    if (newNans + newInfinities + newlyFinite > 0) {
        return remark();
    }
    return largest > 0 ? fmt::format("values differ by up to {:.3g}", *largest) : "values differ";
}

TensorDifference differenceOf(const Tensor& one, const Tensor& other, const Progress& progress) {
    const auto isCodesBesideReals = [](const Tensor& codes, const Tensor& reals) {
        return isInteger(codes.dtype.element) && kindOf(reals.dtype.element) == ElementKind::Float;
    };
    if (isCodesBesideReals(one, other) || isCodesBesideReals(other, one)) {
        return TensorDifference::uncompared("one has integers without a scale, and the other real numbers");
    }
    return elementDifference(one, other, progress);
}

TensorDifference differenceOf(const Quantization* one, const Quantization* other, const Progress& progress) {
    if (one == nullptr || other == nullptr) {
        return {.differs = one != other};
    }
    if (one->entryCount() > 1 && (one->axis != other->axis || one->block != other->block)) {
        return {.differs = true};
    }
    for (const auto part : {&Quantization::scales, &Quantization::zeroPoints, &Quantization::gains,
                            &Quantization::offsets, &Quantization::codebook}) {
        const TensorPtr& first = one->*part;
        const TensorPtr& second = other->*part;
        if (!first || !second) {
            if (first != second) {
                return {.differs = true};
            }
        } else if (TensorDifference difference = elementDifference(*first, *second, progress);
                   difference.differs || difference.isUncompared) {
            return difference;
        }
    }
    return {};
}

std::optional<TensorDifference> differenceOfRecords(const Value& one, const Value& other, const Progress& progress) {
    const Attributes& fields = one.details->metadata;
    const Attributes& others = other.details->metadata;
    const auto correspond = [](const Attribute& left, const Attribute& right) {
        return left.name == right.name && left.value.as<TensorPtr>() != nullptr &&
               right.value.as<TensorPtr>() != nullptr;
    };
    const bool haveOwnTypes =
        one.tensor->dtype.element != ElementType::Unknown || other.tensor->dtype.element != ElementType::Unknown;
    if (haveOwnTypes || fields.empty() || !std::ranges::equal(fields, others, correspond)) {
        return std::nullopt;
    }

    TensorDifference all;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const TensorDifference field =
            differenceOf(**fields[i].value.as<TensorPtr>(), **others[i].value.as<TensorPtr>(), progress);
        all.differs = all.differs || field.differs;
        all.isUncompared = all.isUncompared || field.isUncompared;
        all.largest = std::max(all.largest, field.largest);
        all.problem = all.problem.empty() ? field.problem : all.problem;
        all.newNans += field.newNans;
        all.newInfinities += field.newInfinities;
        all.newlyFinite += field.newlyFinite;
    }
    return all;
}

}  // namespace netloupe
