#include "core/analysis/diff/graph_matching.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/diff/node_matcher.h"
#include "core/analysis/diff/pair_off.h"
#include "core/analysis/diff/stored_pairs.h"

namespace netloupe {
namespace {

using ValuePair = std::array<ValueId, 2>;

class GraphMatcher {
public:
    GraphMatcher(const std::array<const Model*, 2>& models, const ModelMatch& enclosing, const Progress& progress)
        : models_(models), enclosing_(enclosing), progress_(progress) {}

    GraphMatch run(GraphMatch match) const {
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

private:
    const Graph& graphOf(const GraphMatch& match, std::size_t side) const {
        return (*models_[side])[match.graphs[side]];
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
                if (graphOf(match, side).values[value].details->outer) {
                    lists[side].push_back(idAt<ValueId>(value));
                }
            }
        }
        std::vector<ValuePair> pairs;
        pairOff(lists, pairs, [&](std::size_t side, ValueId value) {
            std::optional<Place> place = graphOf(match, side)[value].details->outer;
            place = side == 0 ? enclosing_.partnerOf(*place, 0) : place;
            return place ? fmt::format("{}/{}", indexOf(place->graph), indexOf(place->value)) : "";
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
                    value.producer == noNode && !value.tensor && !value.details->outer && !isInput[index]) {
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

    /// How many differences the match would leave.
    std::size_t flawsOf(const GraphMatch& match, const std::array<Fingerprints, 2>& prints,
                        const std::vector<ValuePair>& ends) const {
        const auto corresponds = [&](ValueId one, ValueId other) {
            if (one == noValue || other == noValue) {
                return one == other;
            }
            const bool isStored = models_[0]->definitionOf(graphOf(match, 0)[one]).tensor != nullptr;
            return isStored || match.values[0][indexOf(one)] == other;
        };
        std::size_t flaws = std::ranges::count(match.nodes[0], noNode) + std::ranges::count(match.nodes[1], noNode);
        flaws += std::ranges::count_if(ends, [&](const ValuePair& end) { return !corresponds(end[0], end[1]); });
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

    /// By the node that uses them, and then by what they are.
    void pairConstants(GraphMatch& match) const {
        const auto isStored = [&](std::size_t side, ValueId value) {
            return value != noValue && graphOf(match, side)[value].tensor;
        };
        for (std::size_t node = 0; node < match.nodes[0].size(); ++node) {
            const IdList<ValueId>& inputs = graphOf(match, 0).nodes[node].inputs;
            for (std::size_t i = 0; match.nodes[0][node] != noNode && i < inputs.size(); ++i) {
                const IdList<ValueId>& others = graphOf(match, 1)[match.nodes[0][node]].inputs;
                if (i < others.size() && isStored(0, inputs[i]) && isStored(1, others[i])) {
                    pairValues(match, {inputs[i], others[i]});
                }
            }
        }
        pairStoredTensors(models_, match, progress_);
        match.outputs = pairEnds(match, &Graph::outputs);
    }

    std::array<const Model*, 2> models_;
    const ModelMatch& enclosing_;
    const Progress& progress_;
};

}  // namespace

GraphMatch matchGraphs(const std::array<const Model*, 2>& models, const GraphPair& graphs, const ModelMatch& enclosing,
                       const Progress& progress) {
    return GraphMatcher(models, enclosing, progress).run({graphs});
}

}  // namespace netloupe
