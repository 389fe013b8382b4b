#include "core/analysis/diff/tensor_difference.h"

#include <algorithm>
#include <cmath>

#include "core/tensor/elements.h"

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

TensorDifference numberDifference(const Tensor& one, const Tensor& other, const Progress& progress) {
    NumberReader first(one, progress.stop);
    NumberReader second(other, progress.stop);
    // Doubles cannot tell large integers apart.
    const bool byBytes = one.dtype == other.dtype && isInteger(one.dtype.element);
    bool bytesDiffer = false;
    double largest = 0;
    double squares = 0;
    double products = 0;
    std::array<double, 2> norms{};
    forEachChunk(one.elementCount(), progress, [&](std::uint64_t start, std::size_t count) {
        const std::span<const double> lefts = first.read(start, count);
        const std::span<const double> rights = second.read(start, count);
        bytesDiffer = bytesDiffer || (byBytes && !std::ranges::equal(first.elements(), second.elements()));
        for (std::size_t i = 0; i < count; ++i) {
            const double left = lefts[i];
            const double right = rights[i];
            if (std::isfinite(left) && std::isfinite(right)) {
                largest = std::max(largest, std::abs(left - right));
                squares += (left - right) * (left - right);
                products += left * right;
                norms = {norms[0] + left * left, norms[1] + right * right};
            } else if (left != right && !(std::isnan(left) && std::isnan(right))) {
                largest = INFINITY;
            }
        }
    });
    const double length = std::sqrt(norms[0]) * std::sqrt(norms[1]);
    return {largest > 0 || bytesDiffer,
            largest,
            std::sqrt(squares / static_cast<double>(std::max<std::uint64_t>(one.elementCount(), 1))),
            length > 0 ? std::optional(std::clamp(products / length, -1.0, 1.0)) : std::nullopt,
            {}};
}

}  // namespace

TensorDifference differenceOf(const Tensor& one, const Tensor& other, const Progress& progress) {
    if (one.elementCount() != other.elementCount()) {
        return {.differs = true, .problem = "the shapes differ"};
    }
    if (one.state != DataState::Present || other.state != DataState::Present) {
        return {.differs = one.state != other.state,
                .problem = "not compared: " + (one.state != DataState::Present ? one : other).problem};
    }
    try {
        const auto isReal = [](const Tensor& tensor) {
            return kindOf(tensor.dtype.element) != ElementKind::String &&
                   kindOf(tensor.dtype.element) != ElementKind::Complex;
        };
        return isReal(one) && isReal(other) ? numberDifference(one, other, progress)
                                            : TensorDifference{.differs = !sameScalars(one, other, progress)};
    } catch (const Error& error) {
        return {.problem = std::string("not compared: ") + error.what()};
    }
}

}  // namespace netloupe
