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

/// For images whose channels may lie in blocks, with padding, under a shape that does not show it. Puts them in order
/// if that makes them clearly more like the other array, and says whether it did.
bool undoBlocks(NumberArray& images, const NumberArray& other);

struct AlignedError {
    ErrorSums sums;
    /// The second had its axes in another order.
    bool isRearranged = false;
};

/// For two arrays of as many elements. Where their shapes allow several orders of axes, the plainest is taken, unless
/// another makes them far more alike.
AlignedError alignedErrorOf(const NumberArray& wanted, const NumberArray& found);

}  // namespace netloupe::pairing
