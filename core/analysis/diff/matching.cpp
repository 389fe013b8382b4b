#include "core/analysis/diff/matching.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/diff/graph_matching.h"
#include "core/analysis/diff/pair_off.h"

namespace netloupe {
namespace {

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
        queue(graphs);
        do {
            matchPending();
        } while (queueRest());
    }

    bool isFree(GraphId graph, std::size_t side) const {
        return result_.find(graph, side) == nullptr && !(reserved_ && (*reserved_)[side] == graph);
    }

    const Graph& graphOf(const GraphMatch& match, std::size_t side) const {
        return (*models_[side])[match.graphs[side]];
    }

    void queue(const GraphPair& graphs) {
        if (isFree(graphs[0], 0) && isFree(graphs[1], 1)) {
            result_.positions[0][indexOf(graphs[0])] = result_.graphs.size();
            result_.positions[1][indexOf(graphs[1])] = result_.graphs.size();
            result_.graphs.push_back({graphs});
        }
    }

    /// Graphs that no attribute has led to: those of no node, and those of matched nodes that do not list them.
    bool queueRest() {
        std::array<std::vector<GraphId>, 2> rest;
        for (const std::size_t side : {0, 1}) {
            for (std::size_t graph = 0; graph < models_[side]->storedGraphs().size(); ++graph) {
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
            return holder ? fmt::format("{}/{}/{}", indexOf(holder->graph), indexOf(holder->node), graph.name) : "";
        });
        pairOff(rest, pairs, [&](std::size_t side, GraphId id) {
            const Graph& graph = (*models_[side])[id];
            return std::string(!graph.parent || graph.parent->node == noNode ? nameOf(graph.kind) : "");
        });
        std::ranges::for_each(pairs, [&](const GraphPair& graphs) { queue(graphs); });
        return !pairs.empty();
    }

    void matchPending() {
        for (; done_ < result_.graphs.size(); ++done_) {
            const GraphMatch match = matchGraphs(models_, result_.graphs[done_].graphs, result_, progress_);
            result_.graphs[done_] = match;
            for (std::size_t node = 0; node < match.nodes[0].size(); ++node) {
                if (match.nodes[0][node] != noNode) {
                    queueBodies(graphOf(match, 0).nodes[node], graphOf(match, 1)[match.nodes[0][node]]);
                }
            }
        }
    }

    void queueBodies(const Node& one, const Node& other) {
        if (one.details->calls && other.details->calls) {
            queue({*one.details->calls, *other.details->calls});
        }
        if (graphsIn(one.attributes).empty()) {
            return;
        }
        for (const Attribute& attribute : one.attributes) {
            if (const AttributeValue* namesake = findAttribute(other.attributes, attribute.name)) {
                const std::vector<GraphId> bodies = graphsIn({attribute});
                const std::vector<GraphId> others = graphsIn({{{}, *namesake}});
                for (std::size_t i = 0; i < std::min(bodies.size(), others.size()); ++i) {
                    queue({bodies[i], others[i]});
                }
            }
        }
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
