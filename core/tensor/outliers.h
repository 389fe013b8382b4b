#pragma once

#include <array>
#include <vector>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

// Both read in bounded memory, and throw Error or Cancelled.

/// The lowest and the highest finite element at each position along one axis.
struct ChannelRanges {
    std::size_t axis = 0;
    /// How many neighbouring positions share an entry; 1 unless the axis is very long.
    std::int64_t step = 1;
    /// NaN where no element is finite.
    std::vector<double> lows;
    std::vector<double> highs;

    double magnitudeAt(std::size_t entry) const;
    std::size_t widestEntry() const;
    /// The largest magnitude as a multiple of the median one.
    double spread() const;
};

/// For each axis that is longer than 1.
std::vector<ChannelRanges> channelRangesOf(const Tensor& tensor, const Progress& progress = {});

/// Some elements of a tensor as a table.
struct ElementPlane {
    std::uint64_t first = 0;
    /// Of the rows and of the columns.
    std::array<std::int64_t, 2> sizes{1, 1};
    std::array<std::uint64_t, 2> strides{};
};

/// Each cell has the element of the largest magnitude in its part of a plane, or else one that is not finite.
struct ShrunkPlane {
    std::int64_t columns = 1;
    /// Row by row.
    std::vector<double> values;
    /// The row and the column of each in the plane.
    std::vector<std::array<std::int64_t, 2>> sources;
};

ShrunkPlane shrinkByMagnitude(const Tensor& tensor, const ElementPlane& plane, std::int64_t longestSide,
                              const Progress& progress = {});

}  // namespace netloupe
