#pragma once

#include <vector>

#include "core/pairing/error_sums.h"

namespace netloupe::pairing {

/// Row-major.
struct NumberArray {
    std::vector<std::int64_t> shape;
    std::vector<double> numbers;

    /// `count` positions along the axis.
    NumberArray slice(std::size_t axis, std::int64_t first, std::int64_t count) const;
};

struct AlignedError {
    ErrorSums sums;
    /// The second had its axes in another order.
    bool isRearranged = false;
};

/// For two arrays of as many elements. Where their shapes allow several orders of axes, the plainest is taken, unless
/// another makes them far more alike.
AlignedError alignedErrorOf(const NumberArray& wanted, const NumberArray& found);

}  // namespace netloupe::pairing
