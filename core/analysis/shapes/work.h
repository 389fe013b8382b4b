#pragma once

#include <cstdint>
#include <memory>

namespace netloupe::shapes {

class Extent;

/// What running some nodes takes. Sums stop at the largest number.
struct Work {
    std::uint64_t macs = 0;
    std::uint64_t activationBytes = 0;
    /// The nodes that are missing from those sums.
    std::uint64_t withoutMacs = 0;
    std::uint64_t withoutActivations = 0;
    /// The MACs of all the nodes that are missing, in named sizes. Null if some are not known even so.
    std::shared_ptr<const Extent> namedMacs;

    /// Of one node of which nothing is known.
    static Work uncounted() { return {.withoutMacs = 1, .withoutActivations = 1}; }

    Work& operator+=(const Work& other);
    /// The nodes that are missing stay the same ones.
    Work repeated(std::uint64_t rounds) const;
};

/// Of a choice between the two: the greater of each sum, and the gaps of both.
Work dearerOf(const Work& one, const Work& other);

/// Of one node in two runs of its graph: a sum that differs is not counted.
Work commonWork(const Work& one, const Work& other);

}  // namespace netloupe::shapes
