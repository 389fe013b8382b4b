#pragma once

#include <algorithm>

#include "core/tensor/elements.h"

namespace netloupe {

/// NaN and infinities are counted, and otherwise left out. A complex number counts by its magnitude.
struct Statistics {
    std::uint64_t finite = 0;
    std::uint64_t zeros = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
    /// Exact, also for 64-bit integers. Absent, like the meaning of the rest, if no element is finite.
    std::optional<Scalar> min;
    std::optional<Scalar> max;
    double lowest = 0;
    double highest = 0;
    double mean = 0;
    /// Of the population.
    double deviation = 0;
    /// Row-major positions: of the first lowest and highest, and of the first NaN or else infinity.
    std::uint64_t lowestAt = 0;
    std::uint64_t highestAt = 0;
    std::uint64_t nonFiniteAt = 0;
};

/// Reads the tensor once, in bounded memory. Throws Error or Cancelled.
Statistics statisticsOf(const Tensor& tensor, const Progress& progress = {});

/// Equal stretches from the lowest number to the highest.
struct Bins {
    double lowest = 0;
    double highest = 0;
    std::size_t count = 0;

    std::size_t of(double number) const {
        // Halves, since the whole range can overflow.
        const double halfRange = highest / 2 - lowest / 2;
        const double share = halfRange > 0 ? std::clamp((number / 2 - lowest / 2) / halfRange, 0.0, 1.0) : 0.5;
        return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
    }
};

/// How many elements fall into each bin.
std::vector<std::uint64_t> histogramOf(const Tensor& tensor, const Bins& bins, const Progress& progress = {});

}  // namespace netloupe
