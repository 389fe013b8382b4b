#pragma once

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
};

/// Reads the tensor once, in bounded memory. Throws Error or Cancelled.
Statistics statisticsOf(const Tensor& tensor, const Progress& progress = {});

/// How many finite elements fall into each of `bins` equal stretches from the lowest to the highest.
std::vector<std::uint64_t> histogramOf(const Tensor& tensor, const Statistics& statistics, std::size_t bins,
                                       const Progress& progress = {});

}  // namespace netloupe
