#include "core/analysis/counterpart.h"

#include <algorithm>

namespace netloupe {
namespace {

template <class Id, class Item>
std::optional<Id> namesake(const std::vector<Item>& from, Id id, const std::vector<Item>& to) {
    const std::string& name = from[indexOf(id)].name;
    auto earlier = std::ranges::count(std::span(from).first(indexOf(id)), name, &Item::name);
    for (std::size_t index = 0; index < to.size(); ++index) {
        if (to[index].name == name && earlier-- == 0) {
            return idAt<Id>(index);
        }
    }
    return std::nullopt;
}

}  // namespace

Place counterpartOf(const Model& from, const Place& place, const Model& to) {
    if (&from == &to) {
        return place;
    }
    const std::optional<GraphId> graph =
        place.graph == mainGraph ? mainGraph : namesake(from.graphs, place.graph, to.graphs);
    if (!graph) {
        return {};
    }
    return {*graph,
            place.node == noNode ? noNode
                                 : namesake(from[place.graph].nodes, place.node, to[*graph].nodes).value_or(noNode),
            place.value == noValue
                ? noValue
                : namesake(from[place.graph].values, place.value, to[*graph].values).value_or(noValue)};
}

}  // namespace netloupe
