#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/node.h"
#include "core/model/value.h"

namespace netloupe {

enum class GraphKind : std::uint8_t { Entry, Subgraph, Function };

std::string_view nameOf(GraphKind kind);

struct Graph {
    std::string name;
    GraphKind kind = GraphKind::Entry;
    /// The graph that holds a subgraph, and the node if there is one.
    std::optional<Place> parent;
    std::string description;
    Attributes metadata;
    /// A function's parameters, with their defaults.
    Attributes attributes;

    /// Its format makes loops of cycles, so those are no fault.
    bool mayHaveCycles = false;
    /// See Architecture.
    bool isReconstructed = false;
    /// Each node comes after its producers. Filled in by linkModel.
    bool isInOrder = false;
    std::vector<Node> nodes;
    std::vector<Value> values;
    /// Neither has noValue, and the inputs leave out values whose data the file stores.
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;

    const Node& operator[](NodeId id) const { return nodes[indexOf(id)]; }
    Node& operator[](NodeId id) { return nodes[indexOf(id)]; }
    const Value& operator[](ValueId id) const { return values[indexOf(id)]; }
    Value& operator[](ValueId id) { return values[indexOf(id)]; }

    NodeId add(Node node);
    ValueId add(Value value);
    /// By value: whether it is among `listed`.
    std::vector<bool> marksFor(std::span<const ValueId> listed) const;
};

}  // namespace netloupe
