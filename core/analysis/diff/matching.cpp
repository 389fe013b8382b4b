#include "core/analysis/diff/matching.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/analysis/diff/node_matcher.h"

namespace netloupe {
namespace {

using ValuePair = std::array<ValueId, 2>;

/// Pairs the items of two lists that have equal keys, in order, and takes them from the lists. An empty key pairs with
/// nothing.
template <class Id, class KeyOf>
void pairOff(std::array<std::vector<Id>, 2>& lists, std::vector<std::array<Id, 2>>& pairs, KeyOf keyOf) {
    std::multimap<std::string, std::size_t> waiting;
    for (std::size_t i = 0; !lists[0].empty() && i < lists[1].size(); ++i) {
        waiting.emplace(keyOf(1, lists[1][i]), i);
    }
    waiting.erase("");
    std::vector<bool> isTaken(lists[1].size());
    std::erase_if(lists[0], [&](Id item) {
        const std::string key = waiting.empty() ? "" : keyOf(0, item);
        const auto found = waiting.lower_bound(key);
        if (found == waiting.end() || found->first != key) {
            return false;
        }
        pairs.push_back({item, lists[1][found->second]});
        isTaken[found->second] = true;
        waiting.erase(found);
        return true;
    });
    std::size_t position = 0;
    std::erase_if(lists[1], [&](Id) { return isTaken[position++]; });
}

class ModelMatcher {
public:
    ModelMatcher(const Model& first, const Model& second, const Progress& progress)
        : models_{&first, &second}, progress_(progress) {
        for (const std::size_t side : {0, 1}) {
            result_.positions[side].resize(models_[side]->graphs.size());
        }
    }

    ModelMatch run(std::optional<GraphPair> chosen) && {
        // They wait for the graphs around them, whose values they may use.
        reserved_ = chosen;
        matchFrom({mainGraph, mainGraph});
        if (chosen) {
            reserved_.reset();
            matchFrom(*chosen);
        }
        return std::move(result_);
    }

private:
    void matchFrom(const GraphPair& graphs) {
        enlist(graphs);
        do {
            matchPending();
        } while (enlistRest());
    }

    bool isFree(GraphId graph, std::size_t side) const {
        return result_.find(graph, side) == nullptr && !(reserved_ && (*reserved_)[side] == graph);
    }

    const Graph& graphOf(const GraphMatch& match, std::size_t side) const {
        return (*models_[side])[match.graphs[side]];
    }

    void enlist(const GraphPair& graphs) {
        if (isFree(graphs[0], 0) && isFree(graphs[1], 1)) {
            result_.positions[0][indexOf(graphs[0])] = result_.positions[1][indexOf(graphs[1])] = result_.graphs.size();
            result_.graphs.push_back({graphs});
        }
    }

    /// Graphs that no attribute has led to: those of no node, and those of matched nodes that do not list them.
    bool enlistRest() {
        std::array<std::vector<GraphId>, 2> rest;
        for (const std::size_t side : {0, 1}) {
            for (std::size_t graph = 0; graph < models_[side]->graphs.size(); ++graph) {
                if (isFree(idAt<GraphId>(graph), side)) {
                    rest[side].push_back(idAt<GraphId>(graph));
                }
            }
        }
        std::vector<GraphPair> pairs;
        pairOff(rest, pairs, [&](std::size_t side, GraphId id) {
            const Graph& graph = (*models_[side])[id];
            if (!graph.parent || graph.parent->node == noNode) {
                return graph.name;
            }
            const std::optional<Place> holder = side == 0 ? result_.partnerOf(*graph.parent, 0) : graph.parent;
            return holder ? std::to_string(indexOf(holder->graph)) + '/' + std::to_string(indexOf(holder->node)) + '/' +
                                graph.name
                          : "";
        });
        pairOff(rest, pairs, [&](std::size_t side, GraphId id) {
            const Graph& graph = (*models_[side])[id];
            return std::string(!graph.parent || graph.parent->node == noNode ? nameOf(graph.kind) : "");
        });
        std::ranges::for_each(pairs, [&](const GraphPair& graphs) { enlist(graphs); });
        return !pairs.empty();
    }

    void matchPending() {
        for (; done_ < result_.graphs.size(); ++done_) {
            const GraphMatch match = matchGraphs(result_.graphs[done_]);
            result_.graphs[done_] = match;
            for (std::size_t node = 0; node < match.nodes[0].size(); ++node) {
                if (match.nodes[0][node] != noNode) {
                    enlistBodies(graphOf(match, 0).nodes[node], graphOf(match, 1)[match.nodes[0][node]]);
                }
            }
        }
    }

    void enlistBodies(const Node& one, const Node& other) {
        if (one.calls && other.calls) {
            enlist({*one.calls, *other.calls});
        }
        if (graphsIn(one.attributes).empty()) {
            return;
        }
        for (const Attribute& attribute : one.attributes) {
            if (const AttributeValue* namesake = findAttribute(other.attributes, attribute.name)) {
                const std::vector<GraphId> bodies = graphsIn({attribute});
                const std::vector<GraphId> others = graphsIn({{{}, *namesake}});
                for (std::size_t i = 0; i < std::min(bodies.size(), others.size()); ++i) {
                    enlist({bodies[i], others[i]});
                }
            }
        }
    }

    /// Only a caller from outside goes by names; the values of other graphs are passed by position.
    std::vector<ValuePair> pairEnds(const GraphMatch& match, std::vector<ValueId> Graph::*ends) const {
        std::array lists{graphOf(match, 0).*ends, graphOf(match, 1).*ends};

        std::vector<ValuePair> pairs;
        if (graphOf(match, 0).kind == GraphKind::Entry) {
            pairOff(lists, pairs, [&](std::size_t side, ValueId value) { return graphOf(match, side)[value].name; });
        }
        pairOff(lists, pairs, [](std::size_t, ValueId) { return std::string("any"); });
        return pairs;
    }

    static void pairValues(GraphMatch& match, const ValuePair& values) {
        if (match.values[0][indexOf(values[0])] == noValue && match.values[1][indexOf(values[1])] == noValue) {
            match.values[0][indexOf(values[0])] = values[1];
            match.values[1][indexOf(values[1])] = values[0];
        }
    }

    std::vector<ValuePair> pairCaptured(const GraphMatch& match) const {
        std::array<std::vector<ValueId>, 2> lists;
        for (const std::size_t side : {0, 1}) {
            for (std::size_t value = 0; value < match.values[side].size(); ++value) {
                if (graphOf(match, side).values[value].outer) {
                    lists[side].push_back(idAt<ValueId>(value));
                }
            }
        }
        std::vector<ValuePair> pairs;
        pairOff(lists, pairs, [&](std::size_t side, ValueId value) {
            std::optional<Place> place = graphOf(match, side)[value].outer;
            place = side == 0 ? result_.partnerOf(*place, 0) : place;
            return place ? std::to_string(indexOf(place->graph)) + '/' + std::to_string(indexOf(place->value)) : "";
        });
        return pairs;
    }

    /// State that the runtime keeps, and values that a file fails to define.
    std::vector<ValuePair> pairSourceless(const GraphMatch& match) const {
        std::array<std::vector<ValueId>, 2> lists;
        for (const std::size_t side : {0, 1}) {
            const Graph& graph = graphOf(match, side);
            const std::vector<bool> isInput = graph.marksFor(graph.inputs);
            for (std::size_t index = 0; index < graph.values.size(); ++index) {
                if (const Value& value = graph.values[index];
                    value.producer == noNode && !value.tensor && !value.outer && !isInput[index]) {
                    lists[side].push_back(idAt<ValueId>(index));
                }
            }
        }
        std::vector<ValuePair> pairs;
        pairOff(lists, pairs, [&](std::size_t side, ValueId value) { return graphOf(match, side)[value].name; });
        pairOff(lists, pairs, [&](std::size_t side, ValueId value) {
            return std::string(graphOf(match, side)[value].consumers.empty() ? "unused" : "used");
        });
        return pairs;
    }

    GraphMatch matchGraphs(GraphMatch match) const {
        std::array<Fingerprints::Hashes, 2> labels;
        for (const std::size_t side : {0, 1}) {
            match.nodes[side].assign(graphOf(match, side).nodes.size(), noNode);
            match.values[side].assign(graphOf(match, side).values.size(), noValue);
            labels[side].resize(match.values[side].size());
        }
        std::vector<ValuePair> pinned = pairEnds(match, &Graph::inputs);
        std::ranges::copy(pairCaptured(match), std::back_inserter(pinned));
        std::ranges::copy(pairSourceless(match), std::back_inserter(pinned));
        std::ranges::for_each(pinned, [&](const ValuePair& values) { pairValues(match, values); });
        const std::vector<ValuePair> ends = pairEnds(match, &Graph::outputs);
        std::ranges::copy(ends, std::back_inserter(pinned));
        for (std::size_t i = 0; i < pinned.size(); ++i) {
            labels[0][indexOf(pinned[i][0])] = labels[1][indexOf(pinned[i][1])] = 16 * (i + 1);
        }
        const std::array prints{Fingerprints(*models_[0], match.graphs[0], labels[0], progress_),
                                Fingerprints(*models_[1], match.graphs[1], labels[1], progress_)};
        const std::array<NodeMatcher::Side, 2> sides{{{graphOf(match, 0), prints[0]}, {graphOf(match, 1), prints[1]}}};
        GraphMatch best = NodeMatcher(sides, match, ends).run(true);
        if (const std::size_t flaws = flawsOf(best, prints, ends); flaws > 0) {
            GraphMatch nameless = NodeMatcher(sides, std::move(match), ends).run(false);
            if (flawsOf(nameless, prints, ends) < flaws) {
                best = std::move(nameless);
            }
        }
        pairConstants(best);
        return best;
    }

    std::size_t flawsOf(const GraphMatch& match, const std::array<Fingerprints, 2>& prints,
                        const std::vector<ValuePair>& ends) const {
        const auto corresponds = [&](ValueId one, ValueId other) {
            return one == noValue || other == noValue ? one == other
                                                      : match.values[0][indexOf(one)] == other ||
                                                            models_[0]->definitionOf(graphOf(match, 0)[one]).tensor;
        };
        std::size_t flaws =
            std::ranges::count(match.nodes[0], noNode) + std::ranges::count(match.nodes[1], noNode) +
            std::ranges::count_if(ends, [&](const ValuePair& end) { return !corresponds(end[0], end[1]); });
        for (std::size_t node = 0; node < match.nodes[0].size(); ++node) {
            if (const NodeId partner = match.nodes[0][node]; partner != noNode) {
                const bool isAlike = prints[0].local[node] == prints[1].local[indexOf(partner)] &&
                                     std::ranges::equal(graphOf(match, 0).nodes[node].inputs,
                                                        graphOf(match, 1)[partner].inputs, corresponds);
                flaws += isAlike ? 0 : 1;
            }
        }
        return flaws;
    }

    /// By the node that uses them, then by name, then by content.
    void pairConstants(GraphMatch& match) const {
        const auto isStored = [&](std::size_t side, ValueId value) {
            return value != noValue && graphOf(match, side)[value].tensor;
        };
        for (std::size_t node = 0; node < match.nodes[0].size(); ++node) {
            const std::vector<ValueId>& inputs = graphOf(match, 0).nodes[node].inputs;
            for (std::size_t i = 0; match.nodes[0][node] != noNode && i < inputs.size(); ++i) {
                const std::vector<ValueId>& others = graphOf(match, 1)[match.nodes[0][node]].inputs;
                if (i < others.size() && isStored(0, inputs[i]) && isStored(1, others[i])) {
                    pairValues(match, {inputs[i], others[i]});
                }
            }
        }
        std::array<std::vector<ValueId>, 2> rest;
        for (const std::size_t side : {0, 1}) {
            for (std::size_t value = 0; value < match.values[side].size(); ++value) {
                if (match.values[side][value] == noValue && isStored(side, idAt<ValueId>(value))) {
                    rest[side].push_back(idAt<ValueId>(value));
                }
            }
        }
        std::vector<ValuePair> pairs;
        pairOff(rest, pairs, [&](std::size_t side, ValueId value) { return graphOf(match, side)[value].name; });
        pairOff(rest, pairs, [&](std::size_t side, ValueId value) {
            return std::to_string(sampleOf(*graphOf(match, side)[value].tensor, progress_));
        });
        std::ranges::for_each(pairs, [&](const ValuePair& values) { pairValues(match, values); });
        match.outputs = pairEnds(match, &Graph::outputs);
    }

    std::array<const Model*, 2> models_;
    const Progress& progress_;
    ModelMatch result_;
    std::optional<GraphPair> reserved_;
    std::size_t done_ = 0;
};

}  // namespace

const GraphMatch* ModelMatch::find(GraphId graph, std::size_t side) const {
    const std::optional<std::size_t>& position = positions[side][indexOf(graph)];
    return position ? &graphs[*position] : nullptr;
}

std::optional<Place> ModelMatch::partnerOf(const Place& place, std::size_t side) const {
    const GraphMatch* match = find(place.graph, side);
    if (match == nullptr ||
        (place != Place{place.graph} && match->values[side].empty() && match->nodes[side].empty())) {
        return std::nullopt;
    }
    const Place partner{match->graphs[1 - side],
                        place.node == noNode ? noNode : match->nodes[side][indexOf(place.node)],
                        place.value == noValue ? noValue : match->values[side][indexOf(place.value)]};
    const bool isLost =
        (partner.node == noNode) != (place.node == noNode) || (partner.value == noValue) != (place.value == noValue);
    return isLost ? std::nullopt : std::optional(partner);
}

ModelMatch matchModels(const Model& first, const Model& second, const Progress& progress,
                       std::optional<GraphPair> chosen) {
    // The main graphs come first in any case.
    const bool areMain = chosen == GraphPair{mainGraph, mainGraph};
    return ModelMatcher(first, second, progress).run(areMain ? std::nullopt : chosen);
}

}  // namespace netloupe
