#include "core/tensor/moments.h"

#include <algorithm>
#include <cmath>

namespace netloupe {
namespace {

/// A power of two that brings this magnitude to where its squares can be summed. Mostly 1.
double scaleFor(double magnitude) {
    if (magnitude > 0x1p400) {
        return 0x1p-600;
    }
    return magnitude > 0 && magnitude < 0x1p-400 ? 0x1p600 : 1;
}

}  // namespace

Moments::Moments(vectors::Reals numbers, const vectors::Tally& tally) : count_(tally.finite) {
    if (count_ == 0) {
        return;
    }
    const double magnitude = std::max(-tally.lowest, tally.highest);
    const bool isFarFromZero = tally.highest - tally.lowest < magnitude / 1024;
    origin_ = isFarFromZero ? tally.lowest : 0;

    const double scale = scaleFor(magnitude);
    const auto count = static_cast<double>(count_);
    const bool isSumUsable = !isFarFromZero && scale == 1;
    const double sum = isSumUsable ? tally.sum : vectors::sumsAbout(numbers, scale, origin_ * scale, 0).plain;
    // Around zero, as weights are, the subtraction loses a bit at most, and spares a second pass.
    const double squaresOfMean = sum * (sum / count);
    const double squares = isSumUsable && squaresOfMean <= tally.squares / 2
                               ? tally.squares - squaresOfMean
                               : vectors::sumsAbout(numbers, scale, origin_ * scale, sum / count).squares;
    offset_ = sum / count / scale;
    deviation_ = std::sqrt(squares / count) / scale;
}

void Moments::add(const Moments& other) {
    if (count_ == 0 || other.count_ == 0) {
        *this = count_ == 0 ? other : *this;
        return;
    }
    const auto total = static_cast<double>(count_ + other.count_);
    const double ownShare = static_cast<double>(count_) / total;
    const double otherShare = static_cast<double>(other.count_) / total;
    const double scale = scaleFor(std::max({std::abs(mean()), std::abs(other.mean()), deviation_, other.deviation_}));
    const auto squared = [&](double deviation) { return (deviation * scale) * (deviation * scale); };

    // Numbers that lie far from the origin would lose more to it than they gain.
    if (std::abs(other.mean() * scale - origin_ * scale) > std::abs(origin_ * scale) / 2) {
        offset_ = mean();
        origin_ = 0;
    }
    const double gap = (other.origin_ * scale - origin_ * scale) + (other.offset_ * scale - offset_ * scale);
    const double within = ownShare * squared(deviation_) + otherShare * squared(other.deviation_);
    deviation_ = std::sqrt(within + ownShare * otherShare * gap * gap) / scale;
    offset_ = (offset_ * scale + gap * otherShare) / scale;
    count_ += other.count_;
}

}  // namespace netloupe
