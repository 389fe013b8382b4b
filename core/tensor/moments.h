#pragma once

#include <cstdint>

#include "core/vectors/kernels.h"

namespace netloupe {

/// The mean and the deviation of some finite numbers, in a form that keeps its precision far from zero and does not
/// overflow.
class Moments {
public:
    Moments() = default;
    Moments(vectors::Reals numbers, const vectors::Tally& tally);

    void add(const Moments& other);

    double mean() const { return origin_ + offset_; }
    /// Of the population.
    double deviation() const { return deviation_; }

private:
    std::uint64_t count_ = 0;
    /// The mean is their sum. The origin is 0 unless the numbers lie close together.
    double origin_ = 0;
    double offset_ = 0;
    double deviation_ = 0;
};

}  // namespace netloupe
