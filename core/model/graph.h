#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/attribute.h"
#include "core/model/ids.h"
#include "core/model/operator_info.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Names `count` consecutive inputs or outputs of a node.
struct Port {
    std::string name;
    std::uint32_t start = 0;
    std::uint32_t count = 1;
};

/// One operator record of the file.
struct Node {
    std::string name;
    /// As stored.
    std::string type;
    std::string domain;
    /// What a person expects, where that differs from the stored type.
    std::string displayType;
    /// An activation that the operator applies to its result.
    std::string fusedActivation;
    /// Module names, outermost first, joined by '/'.
    std::string scope;
    std::string description;
    Category category = Category::Other;
    /// Null for an operator that the format's table lacks.
    const OperatorInfo* info = nullptr;
    /// Then a missing attribute does not mean its default.
    bool hasUnreadParameters = false;

    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    /// Values of this graph that the node's subgraphs use.
    std::vector<ValueId> implicitInputs;
    std::vector<Port> inputPorts;
    std::vector<Port> outputPorts;
    Attributes attributes;
    Attributes metadata;
    std::optional<GraphId> calls;

    const std::string& shownType() const { return displayType.empty() ? type : displayType; }

    /// noValue if it is omitted, or the node has fewer.
    ValueId input(std::size_t position) const { return position < inputs.size() ? inputs[position] : noValue; }
    ValueId firstOutput() const { return outputs.empty() ? noValue : outputs[0]; }
    /// noValue unless the node has exactly one.
    ValueId soleOutput() const { return outputs.size() == 1 ? outputs[0] : noValue; }

    /// Calls `visit` with every value that the node reads, implicit ones last.
    template <class Visit>
    void forEachInput(Visit visit) const {
        for (const std::vector<ValueId>* list : {&inputs, &implicitInputs}) {
            for (const ValueId input : *list) {
                if (input != noValue) {
                    visit(input);
                }
            }
        }
    }
};

/// "W", or "inputs[2]" within a port of several; empty if no port covers the position.
std::string portLabel(std::span<const Port> ports, std::size_t position);

/// real = (stored - zero point) × scale × gain + offset, with one entry for the tensor, each position along `axis`, or
/// each `block`. The parts are tensors, since blocked scales can be a large share of a file. All but `scales` may be
/// null.
struct Quantization {
    TensorPtr scales;
    TensorPtr zeroPoints;
    TensorPtr gains;
    TensorPtr offsets;
    /// Instead of all that, real = codebook[stored + 128].
    TensorPtr codebook;
    std::optional<std::int64_t> axis;
    /// Positions along `axis` that share an entry; the entries then have the tensor's rank.
    std::int64_t block = 0;

    std::uint64_t entryCount() const { return scales ? scales->elementCount() : 1; }
};

/// What flows along an edge, or a stored tensor. Each in-place write makes a new one.
struct Value {
    std::string name;
    ValueType type;
    /// Set for weights and constants.
    TensorPtr tensor;
    std::shared_ptr<const Quantization> quantization;
    /// Where a value captured from an enclosing graph is defined.
    std::optional<Place> outer;
    /// The runtime keeps it from one run to the next, so that nothing in the graph defines it.
    bool isState = false;
    std::string description;
    Attributes metadata;

    /// Filled in by linkModel. Consumers are distinct and in file order.
    NodeId producer = noNode;
    std::vector<NodeId> consumers;

    /// Without a name.
    static Value holding(TensorPtr stored) {
        Value value;
        value.setTensor(std::move(stored));
        return value;
    }
    void setTensor(TensorPtr stored) {
        type = stored->type();
        tensor = std::move(stored);
    }
};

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
