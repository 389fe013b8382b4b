#pragma once

#include <set>

#include "core/groups/flow.h"

namespace netloupe::groups {

/// Orders the nodes of one scope so that those of each inner scope stay together wherever the flow allows.
class Scheduler {
public:
    /// `scopes` gives each node's inner scope; a node that is in none has a number of its own. `local` is scratch
    /// space.
    Scheduler(const FlowFacts& facts, std::span<const NodeId> nodes, const std::vector<std::size_t>& scopes,
              std::vector<std::size_t>& local);

    /// Positions of nodes of one inner scope, ascending; empty at the end.
    std::vector<std::size_t> nextRun();

private:
    std::vector<std::size_t> neededElsewhere(std::size_t scope) const;
    std::vector<std::size_t> smallestSplit();
    void offer(std::size_t node);
    void release(std::size_t node);

    bool splitsSparingly_;
    /// Each try can pass over all nodes.
    std::size_t triesLeft_ = 64;
    const std::vector<std::size_t>& scopes_;
    std::vector<IdList<std::uint32_t>> consumers_;
    std::vector<std::size_t> waiting_;
    std::vector<std::size_t> scopeWaiting_;
    std::vector<std::vector<std::size_t>> ready_;
    std::set<std::size_t> anyReady_;
    std::set<std::size_t> whole_;
};

}  // namespace netloupe::groups
