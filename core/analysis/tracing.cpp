#include "core/analysis/tracing.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace netloupe {
namespace {

/// Calls `visit` with each value or node that is one step on, within the graph.
template <class Visit>
void forEachNext(const Graph& graph, const Place& place, Flow flow, Visit visit) {
    const auto visitId = [&](auto id) {
        if (indexOf(id) != UINT32_MAX) {
            visit(Place::of(place.graph, id));
        }
    };
    if (place.node != noNode && flow == Flow::Upstream) {
        graph[place.node].forEachInput(visitId);
    } else if (place.node != noNode) {
        std::ranges::for_each(graph[place.node].outputs, visitId);
    } else if (flow == Flow::Upstream) {
        visitId(graph[place.value].producer);
    } else {
        std::ranges::for_each(graph[place.value].consumers, visitId);
    }
}

}  // namespace

Trace emptyTrace(const Model& model) {
    Trace empty;
    for (const Graph& graph : model.graphs) {
        empty.nodes.emplace_back(graph.nodes.size());
        empty.values.emplace_back(graph.values.size());
    }
    return empty;
}

Trace trace(const Model& model, const Place& start, Flow flow) {
    Trace result = emptyTrace(model);
    std::vector<Place> pending;
    const auto reach = [&](const Place& place) {
        auto mark = place.node != noNode ? result.nodes[indexOf(place.graph)][indexOf(place.node)]
                                         : result.values[indexOf(place.graph)][indexOf(place.value)];
        if (!mark) {
            mark = true;
            pending.push_back(place);
        }
    };
    reach(start);
    // A subgraph runs only as its operator decides, and its results leave through that operator.
    for (std::optional<Place> holder = model[start.graph].parent; holder && holder->node != noNode;
         holder = model[holder->graph].parent) {
        const Node& node = model[holder->graph][holder->node];
        result.nodes[indexOf(holder->graph)][indexOf(holder->node)] = true;
        for (const ValueId value : flow == Flow::Upstream ? node.inputs : node.outputs) {
            if (value != noValue) {
                reach(Place::of(holder->graph, value));
            }
        }
    }
    while (!pending.empty()) {
        const Place place = pending.back();
        pending.pop_back();
        const Graph& graph = model[place.graph];
        forEachNext(graph, place, flow, reach);
        if (flow == Flow::Upstream && place.value != noValue && graph[place.value].details->outer) {
            reach(*graph[place.value].details->outer);
        }
    }
    // The graphs in between only pass a captured value on.
    for (std::size_t index = 0; flow == Flow::Upstream && index < model.graphs.size(); ++index) {
        const std::vector<Value>& values = model.graphs[index].values;
        for (std::size_t value = 0; idAt<GraphId>(index) != start.graph && value < values.size(); ++value) {
            if (const std::optional<Place>& outer = values[value].details->outer;
                outer && result.has(outer->graph, outer->value) && model.isWithin(start.graph, idAt<GraphId>(index))) {
                result.values[index][value] = true;
            }
        }
    }
    return result;
}

Trace withNodes(const Model& model, Trace base, GraphId graph, std::vector<bool> nodes) {
    std::transform(model[graph].values.begin(), model[graph].values.end(), base.values[indexOf(graph)].begin(),
                   [&](const Value& value) { return value.producer != noNode && nodes[indexOf(value.producer)]; });
    base.nodes[indexOf(graph)] = std::move(nodes);
    return base;
}

std::vector<bool> neighbourhood(const Graph& graph, const Place& centre, int steps) {
    std::vector<bool> nodes(graph.nodes.size());
    for (const Flow flow : {Flow::Upstream, Flow::Downstream}) {
        std::vector<bool> seen(graph.nodes.size() + graph.values.size());
        std::vector<Place> front{centre};
        for (int halfStep = 0; halfStep <= 2 * steps; ++halfStep) {
            std::vector<Place> next;
            for (const Place& place : front) {
                const std::size_t key =
                    place.node != noNode ? indexOf(place.node) : nodes.size() + indexOf(place.value);
                if (!seen[key]) {
                    seen[key] = true;
                    forEachNext(graph, place, flow, [&](const Place& further) { next.push_back(further); });
                }
            }
            front = std::move(next);
        }
        std::transform(nodes.begin(), nodes.end(), seen.begin(), nodes.begin(), std::logical_or());
    }
    return nodes;
}

}  // namespace netloupe
