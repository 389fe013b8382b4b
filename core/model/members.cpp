#include "core/model/members.h"

#include <algorithm>

#include "core/model/titles.h"

namespace netloupe {

struct Members::Kind {
    std::string_view noun;
    std::string_view stackDescription;
    bool areConnected;
    std::size_t (*countIn)(const Graph&);
    std::size_t (*positionOf)(const Place&);
    Place (*placeAt)(GraphId, std::size_t);
    std::string (*titleOf)(const Graph&, std::size_t);
    std::string (*typeOf)(const Graph&, std::size_t);
    bool (*isPlaceholder)(const Graph&, std::size_t);
};

namespace {

constexpr Members::Kind nodeMembers{
    .noun = "node",
    .stackDescription = "Blocks with the same operators, wiring and weight shapes",
    .areConnected = true,
    .countIn = [](const Graph& graph) { return graph.nodes.size(); },
    .positionOf = [](const Place& place) { return indexOf(place.node); },
    .placeAt = [](GraphId graph, std::size_t node) { return Place::of(graph, idAt<NodeId>(node)); },
    .titleOf = [](const Graph& graph, std::size_t node) { return nodeOrResultTitle(graph, idAt<NodeId>(node)); },
    .typeOf = [](const Graph& graph, std::size_t node) { return std::string(graph.nodes[node].shownType()); },
    .isPlaceholder = [](const Graph& graph, std::size_t node) { return graph.nodes[node].inputs.empty(); },
};

std::string storedTypeOf(const Graph& graph, std::size_t value) {
    const Tensor& tensor = *graph.values[value].tensor;
    return tensor.encoding.empty() ? std::string(tensor.dtype.name()) : tensor.encoding;
}

constexpr Members::Kind tensorMembers{
    .noun = "tensor",
    .stackDescription = "Modules with the same tensor names and shapes",
    .areConnected = false,
    .countIn = [](const Graph& graph) { return graph.values.size(); },
    .positionOf = [](const Place& place) { return indexOf(place.value); },
    .placeAt = [](GraphId graph, std::size_t value) { return Place::of(graph, idAt<ValueId>(value)); },
    .titleOf = [](const Graph& graph, std::size_t value) { return valueTitle(graph, idAt<ValueId>(value)); },
    .typeOf = storedTypeOf,
    .isPlaceholder = [](const Graph& graph, std::size_t value) { return graph.values[value].tensor == nullptr; },
};

bool hasOnlyWeights(const Graph& graph) {
    return graph.nodes.empty() && graph.inputs.empty() && graph.outputs.empty() &&
           std::ranges::any_of(graph.values, [](const Value& value) { return value.tensor != nullptr; });
}

}  // namespace

Members::Members() : kind_(&nodeMembers) {}

Members::Members(const Graph& graph)
    : kind_(hasOnlyWeights(graph) ? &tensorMembers : &nodeMembers), size_(kind_->countIn(graph)) {}

std::optional<std::size_t> Members::positionOf(const Place& place) const {
    const std::size_t position = kind_->positionOf(place);
    return position < size_ ? std::optional(position) : std::nullopt;
}

Place Members::placeAt(GraphId graph, std::size_t position) const {
    return kind_->placeAt(graph, position);
}

bool Members::areConnected() const {
    return kind_->areConnected;
}

std::string_view Members::noun() const {
    return kind_->noun;
}

std::string_view Members::stackDescription() const {
    return kind_->stackDescription;
}

std::string Members::titleOf(const Graph& graph, std::size_t position) const {
    return kind_->titleOf(graph, position);
}

std::string Members::typeOf(const Graph& graph, std::size_t position) const {
    return kind_->typeOf(graph, position);
}

bool Members::isPlaceholder(const Graph& graph, std::size_t position) const {
    return kind_->isPlaceholder(graph, position);
}

}  // namespace netloupe
