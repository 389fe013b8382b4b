#pragma once

#include <vector>

#include "core/analysis/findings.h"

namespace netloupe {

/// The memory that a graph's values take while its nodes run one at a time, in the order of the file. A value lives
/// from its producer to its last user. docs/deployment.md has the rules.
struct LiveMemory {
    struct Lifetime {
        ValueId value = noValue;
        std::uint64_t bytes = 0;
        /// Positions in `steps`.
        std::size_t first = 0;
        std::size_t last = 0;
    };

    GraphId graph = mainGraph;
    /// The nodes, apart from those that only give constants.
    std::vector<NodeId> steps;
    /// By step.
    std::vector<std::uint64_t> bytes;
    std::vector<Lifetime> lifetimes;
    /// The values whose size is unknown. With any, all figures are lower bounds.
    std::uint64_t uncounted = 0;

    std::size_t peakStep() const;
    std::uint64_t peak() const { return bytes.empty() ? 0 : bytes[peakStep()]; }
    /// The largest first.
    std::vector<Lifetime> aliveAt(std::size_t step) const;
};

/// Throws Cancelled.
LiveMemory liveMemoryOf(const Findings& findings, GraphId graph, const Progress& progress = {});

}  // namespace netloupe
