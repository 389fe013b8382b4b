#include "core/analysis/diff/node_matcher.h"

#include <algorithm>
#include <unordered_map>

namespace netloupe {

NodeMatcher::NodeMatcher(const std::array<Side, 2>& sides, GraphMatch start,
                         std::span<const std::array<ValueId, 2>> ends)
    : sides_(sides), match_(std::move(start)), ends_(ends) {}

GraphMatch NodeMatcher::run(bool byNames) && {
    if (byNames) {
        std::array<std::vector<NodeId>, 2> named;
        for (const std::size_t side : {0, 1}) {
            std::ranges::copy_if(sides_[side].prints.order, std::back_inserter(named[side]),
                                 [&](NodeId node) { return !sides_[side].graph[node].name.empty(); });
        }
        linkUnique({named[0], named[1]}, [&](std::size_t side, NodeId node) {
            return std::hash<std::string>()(sides_[side].graph[node].name);
        });
    }
    for (const Key key :
         {&Fingerprints::whole, &Fingerprints::upstream, &Fingerprints::downstream, &Fingerprints::local}) {
        linkUnique(key);
        spread(&Fingerprints::local);
    }
    linkTies(&Fingerprints::whole);
    for (const Key key : {Key(&Fingerprints::shaped), Key(&Fingerprints::kind), Key(), Key(&Fingerprints::kind)}) {
        spread(key);
    }
    linkTies(&Fingerprints::upstream);
    return std::move(match_);
}

void NodeMatcher::link(NodeId first, NodeId second) {
    match_.nodes[0][indexOf(first)] = second;
    match_.nodes[1][indexOf(second)] = first;
    linked_.push_back({first, second});
    const IdList<ValueId>& results = sides_[0].graph[first].outputs;
    const IdList<ValueId>& others = sides_[1].graph[second].outputs;
    for (std::size_t i = 0; i < std::min(results.size(), others.size()); ++i) {
        if (results[i] != noValue && others[i] != noValue && match_.values[0][indexOf(results[i])] == noValue &&
            match_.values[1][indexOf(others[i])] == noValue) {
            match_.values[0][indexOf(results[i])] = others[i];
            match_.values[1][indexOf(others[i])] = results[i];
        }
    }
}

void NodeMatcher::linkUnique(const std::array<std::span<const NodeId>, 2>& candidates,
                             const std::function<std::uint64_t(std::size_t, NodeId)>& key) {
    struct Bucket {
        std::array<std::size_t, 2> counts{};
        NodeId second = noNode;
    };
    std::unordered_map<std::uint64_t, Bucket> buckets;
    for (const std::size_t side : {0, 1}) {
        for (const NodeId node : candidates[side]) {
            if (isFree(side, node)) {
                Bucket& bucket = buckets[key(side, node)];
                ++bucket.counts[side];
                bucket.second = node;
            }
        }
    }
    for (const NodeId node : candidates[0]) {
        if (isFree(0, node)) {
            if (const Bucket& bucket = buckets[key(0, node)]; bucket.counts[0] == 1 && bucket.counts[1] == 1) {
                link(node, bucket.second);
            }
        }
    }
}

void NodeMatcher::linkUnique(Key key) {
    linkUnique({sides_[0].prints.order, sides_[1].prints.order},
               [&](std::size_t side, NodeId node) { return keyOf(side, node, key); });
}

/// Nodes that nothing tells apart can pair in any way, as long as their neighbours follow.
void NodeMatcher::linkTies(Key key) {
    std::unordered_map<std::uint64_t, std::vector<NodeId>> waiting;
    for (const NodeId node : sides_[1].prints.order) {
        if (isFree(1, node)) {
            waiting[keyOf(1, node, key)].push_back(node);
        }
    }
    const std::vector<NodeId>& order = sides_[0].prints.order;
    for (auto node = order.rbegin(); !waiting.empty() && node != order.rend(); ++node) {
        const auto found = isFree(0, *node) ? waiting.find(keyOf(0, *node, key)) : waiting.end();
        while (found != waiting.end() && !found->second.empty() && isFree(0, *node)) {
            if (isFree(1, found->second.back())) {
                link(*node, found->second.back());
                spread(&Fingerprints::local, linked_.size());
            }
            found->second.pop_back();
        }
    }
}

bool NodeMatcher::haveSameSources(NodeId first, NodeId second) const {
    std::array<std::vector<ValueId>, 2> live;
    for (const std::size_t side : {0, 1}) {
        const Graph& graph = sides_[side].graph;
        graph[side == 0 ? first : second].forEachInput([&](ValueId input) {
            if (!graph[input].tensor) {
                live[side].push_back(side == 0 ? match_.values[0][indexOf(input)] : input);
            }
        });
    }
    return !live[0].empty() && live[0] == live[1];
}

/// Without a key, a node can take the place of one of another type, if it stands between the same neighbours.
void NodeMatcher::spreadOver(const std::array<ValueId, 2>& values, Key key, bool toConsumers) {
    if (values[0] == noValue || values[1] == noValue) {
        return;
    }
    const Value& one = sides_[0].graph[values[0]];
    const Value& other = sides_[1].graph[values[1]];
    if (isFree(0, one.producer) && isFree(1, other.producer)) {
        const bool areAlike = key != nullptr ? keyOf(0, one.producer, key) == keyOf(1, other.producer, key)
                                             : haveSameSources(one.producer, other.producer);
        if (areAlike) {
            link(one.producer, other.producer);
        }
    }
    const auto anyIsFree = [&](NodeId node) { return isFree(0, node); };
    if (toConsumers && key != nullptr && std::ranges::any_of(one.consumers, anyIsFree)) {
        linkUnique({one.consumers, other.consumers},
                   [&](std::size_t side, NodeId node) { return keyOf(side, node, key); });
    }
}

void NodeMatcher::spread(Key key, std::size_t since) {
    if (since == 0) {
        std::ranges::for_each(ends_, [&](const std::array<ValueId, 2>& values) { spreadOver(values, key, false); });
        for (const ValueId input : sides_[0].graph.inputs) {
            spreadOver({input, match_.values[0][indexOf(input)]}, key, true);
        }
    }
    for (std::size_t next = since == 0 ? 0 : since - 1; next < linked_.size(); ++next) {
        const Node& one = sides_[0].graph[linked_[next][0]];
        const Node& other = sides_[1].graph[linked_[next][1]];
        for (std::size_t i = 0; i < std::min(one.inputs.size(), other.inputs.size()); ++i) {
            spreadOver({one.inputs[i], other.inputs[i]}, key, false);
        }
        for (std::size_t i = 0; i < std::min(one.outputs.size(), other.outputs.size()); ++i) {
            spreadOver({one.outputs[i], other.outputs[i]}, key, true);
        }
        if (key != nullptr && !one.details->implicitInputs.empty()) {
            std::array<std::vector<NodeId>, 2> sources;
            for (const std::size_t side : {0, 1}) {
                for (const ValueId input : (side == 0 ? one : other).details->implicitInputs) {
                    sources[side].push_back(sides_[side].graph[input].producer);
                }
            }
            linkUnique({sources[0], sources[1]}, [&](std::size_t side, NodeId node) { return keyOf(side, node, key); });
        }
    }
}

}  // namespace netloupe
