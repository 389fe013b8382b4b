#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace netloupe {

/// Positions in Model::graphs, Graph::nodes and Graph::values. Names repeat in real files, so they identify nothing.
enum class GraphId : std::uint32_t {};
enum class NodeId : std::uint32_t {};
enum class ValueId : std::uint32_t {};

inline constexpr GraphId mainGraph{0};
inline constexpr NodeId noNode{UINT32_MAX};
/// An omitted optional input or output.
inline constexpr ValueId noValue{UINT32_MAX};

template <class Id>
constexpr std::size_t indexOf(Id id) {
    return static_cast<std::size_t>(id);
}

template <class Id>
constexpr Id idAt(std::size_t index) {
    return static_cast<Id>(index);
}

/// A graph of a model, or one node or value in it.
struct Place {
    GraphId graph = mainGraph;
    NodeId node = noNode;
    ValueId value = noValue;

    static Place of(GraphId graph, NodeId node) { return {graph, node, noValue}; }
    static Place of(GraphId graph, ValueId value) { return {graph, noNode, value}; }

    bool operator==(const Place&) const = default;
};

}  // namespace netloupe
