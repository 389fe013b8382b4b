#include "core/pairing/error_sums.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/vectors/kernels.h"

namespace netloupe {

void ErrorSums::add(double wanted, double found) {
    if (!std::isfinite(wanted) || !std::isfinite(found)) {
        const bool isSame = wanted == found || (std::isnan(wanted) && std::isnan(found));
        broken_ += isSame ? 0 : 1;
        return;
    }
    wantedSquares_ += wanted * wanted;
    foundSquares_ += found * found;
    products_ += wanted * found;
    errorSquares_ += (wanted - found) * (wanted - found);
    largest_ = std::max(largest_, std::abs(wanted - found));
}

void ErrorSums::add(std::span<const double> wanted, std::span<const double> found) {
    const vectors::PairSums sums = vectors::pairSumsOf(vectors::Reals::of(wanted), vectors::Reals::of(found));
    if (sums.finite < wanted.size()) {
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            add(wanted[i], found[i]);
        }
        return;
    }
    wantedSquares_ += sums.leftSquares;
    foundSquares_ += sums.rightSquares;
    products_ += sums.products;
    errorSquares_ += sums.differenceSquares;
    largest_ = std::max(largest_, sums.largestDifference);
}

ErrorSums& ErrorSums::operator+=(const ErrorSums& other) {
    wantedSquares_ += other.wantedSquares_;
    foundSquares_ += other.foundSquares_;
    products_ += other.products_;
    errorSquares_ += other.errorSquares_;
    largest_ = std::max(largest_, other.largest_);
    broken_ += other.broken_;
    return *this;
}

double ErrorSums::signalToNoise() const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (broken_ > 0 || !std::isfinite(errorSquares_)) {
        return -infinity;
    }
    return errorSquares_ == 0 ? infinity : 10 * std::log10(wantedSquares_ / errorSquares_);
}

double ErrorSums::signalToNoiseAfterScaling() const {
    constexpr double leastNoise = 1e-12;
    const double explained = products_ / wantedSquares_ * products_ / foundSquares_;
    return std::isfinite(explained) ? -10 * std::log10(std::max(1 - explained, leastNoise)) : 0;
}

std::optional<double> ErrorSums::cosine() const {
    const double sizes = std::sqrt(wantedSquares_) * std::sqrt(foundSquares_);
    if (broken_ > 0 || sizes == 0 || !std::isfinite(sizes)) {
        return std::nullopt;
    }
    return errorSquares_ == 0 ? 1 : std::clamp(products_ / sizes, -1.0, 1.0);
}

}  // namespace netloupe
