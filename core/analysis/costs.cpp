#include "core/analysis/costs.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/model/members.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

std::optional<std::uint64_t> bytesIn(const ValueType& type) {
    if (!type.shape || bitsOf(type.dtype.element) == 0) {
        return std::nullopt;
    }
    std::vector<std::int64_t> sizes;
    std::ranges::transform(*type.shape, std::back_inserter(sizes), &Dimension::size);
    const std::optional<std::uint64_t> count = elementCountOf(sizes);
    return count ? std::optional(packedSize(type.dtype.element, *count)) : std::nullopt;
}

Cost workOf(const Graph& graph, const Node& node, const Shapes& shapes) {
    Cost cost{.nodes = 1};
    if (const auto found = shapes.macs.find(&node); found != shapes.macs.end()) {
        cost.macs = found->second.value_or(0);
        cost.withoutMacs = found->second ? 0 : 1;
    } else if (node.details->calls || node.op->category == Category::Layer ||
               node.op->category == Category::Attention || !graphsIn(node.attributes).empty()) {
        cost.withoutMacs = 1;
    }
    for (const ValueId output : node.outputs) {
        // An optional output that nothing uses is not computed.
        const bool isUnused = output != node.outputs[0] && output != noValue && graph[output].consumers.empty() &&
                              !shapes.typeOf(graph[output]).shape;
        if (output != noValue && !graph[output].tensor && !isUnused) {
            const std::optional<std::uint64_t> bytes = bytesIn(shapes.typeOf(graph[output]));
            cost += {.activationBytes = bytes.value_or(0)};
            cost.withoutActivations = bytes ? cost.withoutActivations : 1;
        }
    }
    return cost;
}

NodeId firstConsumerOf(const Value& value) {
    return value.consumers.empty() ? noNode : value.consumers[0];
}

NodeId producerOf(const Value& value) {
    return value.producer;
}

/// Adds each tensor that has not been `seen` to the member that is the value itself, or the node that `nodeOf` gives.
void chargeWeights(const Model& model, NodeId (*nodeOf)(const Value&), std::unordered_set<const Tensor*>& seen,
                   Costs& costs) {
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        const Members members(graph);
        for (std::size_t position = 0; position < graph.values.size(); ++position) {
            const Value& value = graph.values[position];
            const std::optional<std::size_t> member =
                members.positionOf({.node = nodeOf(value), .value = idAt<ValueId>(position)});
            if (value.tensor && member && seen.insert(value.tensor.get()).second) {
                costs[index][*member] += costOf(*value.tensor);
            }
        }
    }
}

/// A tensor that several nodes use counts for the first, so that sums over nodes are true.
void addWeights(const Model& model, Costs& costs) {
    std::unordered_set<const Tensor*> seen;
    chargeWeights(model, firstConsumerOf, seen, costs);
    chargeWeights(model, producerOf, seen, costs);
    for (std::size_t index = model.graphs.size(); index-- > 0;) {
        if (const std::optional<Place>& holder = model.graphs[index].parent; holder && holder->node != noNode) {
            const Cost inner = totalOf(costs[index]);
            costs[indexOf(holder->graph)][indexOf(holder->node)] +=
                {.parameters = inner.parameters, .weightBytes = inner.weightBytes};
        }
    }
}

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
    for (const auto member : {&Cost::nodes, &Cost::parameters, &Cost::weightBytes, &Cost::macs, &Cost::activationBytes,
                              &Cost::withoutMacs, &Cost::withoutActivations, &Cost::timed}) {
        this->*member += std::min(other.*member, UINT64_MAX - this->*member);
    }
    microseconds += other.microseconds;
    return *this;
}

double amountOf(const Cost& cost, Measure measure) {
    const std::array counts{cost.parameters, cost.weightBytes, cost.macs, cost.activationBytes};
    return measure == Measure::Time ? cost.microseconds : static_cast<double>(counts[indexOf(measure)]);
}

std::uint64_t uncountedIn(const Cost& cost, Measure measure) {
    switch (measure) {
        case Measure::Macs: return cost.withoutMacs;
        case Measure::ActivationBytes: return cost.withoutActivations;
        default: return 0;
    }
}

Costs countCosts(const Model& model, const Shapes& shapes, const Profile* profile) {
    Costs costs;
    for (const Graph& graph : model.graphs) {
        std::vector<Cost>& listed = costs.emplace_back();
        for (const Node& node : graph.nodes) {
            const Place place = Place::of(idAt<GraphId>(costs.size() - 1), idAt<NodeId>(listed.size()));
            Cost& cost = listed.emplace_back(workOf(graph, node, shapes));
            if (const std::optional<double> time = profile != nullptr ? profile->microsecondsOf(place) : std::nullopt) {
                cost += {.microseconds = *time, .timed = 1};
            }
        }
        listed.resize(Members(graph).size());
    }
    addWeights(model, costs);
    return costs;
}

Cost costOf(const Tensor& tensor) {
    return {.parameters = tensor.elementCount(), .weightBytes = tensor.storedBytes};
}

Cost totalOf(std::span<const Cost> costs) {
    Cost total;
    std::ranges::for_each(costs, [&](const Cost& cost) { total += cost; });
    return total;
}

}  // namespace netloupe
