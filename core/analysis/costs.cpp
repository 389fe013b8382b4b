#include "core/analysis/costs.h"

#include <algorithm>

#include "core/analysis/weight_costs.h"
#include "core/model/members.h"

namespace netloupe {
namespace {

Cost costOfNode(const shapes::Work& work) {
    return {.nodes = 1,
            .macs = work.macs,
            .activationBytes = work.activationBytes,
            .withoutMacs = work.withoutMacs,
            .withoutActivations = work.withoutActivations};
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
        listed.reserve(Members(graph).size());
        for (const shapes::Work& work : shapes.work.at(costs.size() - 1)) {
            const Place place = Place::of(idAt<GraphId>(costs.size() - 1), idAt<NodeId>(listed.size()));
            Cost& cost = listed.emplace_back(costOfNode(work));
            if (const std::optional<double> time = profile != nullptr ? profile->microsecondsOf(place) : std::nullopt) {
                cost += {.microseconds = *time, .timed = 1};
            }
        }
        listed.resize(Members(graph).size());
    }
    chargeWeights(model, costs);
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
