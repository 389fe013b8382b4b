#pragma once

#include "core/analysis/diff/fingerprints.h"
#include "core/analysis/diff/matching.h"

namespace netloupe {

/// Pairs the nodes of two graphs, from the surest evidence to the weakest.
class NodeMatcher {
public:
    struct Side {
        const Graph& graph;
        const Fingerprints& prints;
    };

    /// `start` has the graphs' inputs paired, and `ends` their outputs.
    NodeMatcher(const std::array<Side, 2>& sides, GraphMatch start, std::span<const std::array<ValueId, 2>> ends);

    GraphMatch run(bool byNames) &&;

private:
    using Key = const Fingerprints::Hashes Fingerprints::*;

    bool isFree(std::size_t side, NodeId node) const {
        return node != noNode && match_.nodes[side][indexOf(node)] == noNode;
    }
    std::uint64_t keyOf(std::size_t side, NodeId node, Key key) const {
        return key == nullptr ? 0 : (sides_[side].prints.*key)[indexOf(node)];
    }
    void link(NodeId first, NodeId second);
    void linkUnique(const std::array<std::span<const NodeId>, 2>& candidates,
                    const std::function<std::uint64_t(std::size_t, NodeId)>& key);
    void linkUnique(Key key);
    void linkTies(Key key);
    /// From the pairs that were linked `since`, to their neighbours with equal keys.
    void spread(Key key, std::size_t since = 0);
    void spreadOver(const std::array<ValueId, 2>& values, Key key, bool toConsumers);
    bool haveSameSources(NodeId first, NodeId second) const;

    std::array<Side, 2> sides_;
    GraphMatch match_;
    std::span<const std::array<ValueId, 2>> ends_;
    std::vector<std::array<NodeId, 2>> linked_;
};

}  // namespace netloupe
