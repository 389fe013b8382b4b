#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/attribute.h"
#include "core/model/id_list.h"
#include "core/model/ids.h"
#include "core/model/operator_info.h"
#include "core/model/shared.h"

namespace netloupe {

/// Names `count` consecutive inputs or outputs of a node.
struct Port {
    std::string name;
    std::uint32_t start = 0;
    std::uint32_t count = 1;

    bool operator==(const Port&) const = default;
};

/// "W", or "inputs[2]" within a port of several; empty if no port covers the position.
std::string portLabel(std::span<const Port> ports, std::size_t position);

/// What all nodes of one type and form have in common.
struct Operator {
    /// As stored.
    std::string type;
    std::string domain;
    /// What a person expects, where that differs from the stored type.
    std::string displayType;
    /// An activation that the operator applies to its result.
    std::string fusedActivation;
    Category category = Category::Other;
    /// Null for an operator that the format's table lacks.
    const OperatorInfo* info = nullptr;
    std::vector<Port> inputPorts;
    std::vector<Port> outputPorts;

    bool operator==(const Operator&) const = default;
};

/// What few nodes have.
struct NodeDetails {
    std::string description;
    Attributes metadata;
    /// Of the innermost module of its scope, without the package, where the exporter has recorded it.
    std::string moduleClass;
    /// Values of this graph that the node's subgraphs use.
    IdList<ValueId> implicitInputs;
    /// It waits for whatever gives these, and does not read them.
    IdList<ValueId> controlInputs;
    std::optional<GraphId> calls;
    /// Then a missing attribute does not mean its default.
    bool hasUnreadParameters = false;
};

/// One operator record of the file.
struct Node {
    std::string name;
    Shared<Operator> op;
    /// Module names, outermost first, joined by '/'.
    Shared<std::string> scope;
    IdList<ValueId> inputs;
    IdList<ValueId> outputs;
    Attributes attributes;
    Shared<NodeDetails> details;

    const std::string& shownType() const { return op->displayType.empty() ? op->type : op->displayType; }

    /// noValue if it is omitted, or the node has fewer.
    ValueId input(std::size_t position) const { return position < inputs.size() ? inputs[position] : noValue; }
    ValueId firstOutput() const { return outputs.empty() ? noValue : outputs[0]; }
    /// noValue unless the node has exactly one.
    ValueId soleOutput() const { return outputs.size() == 1 ? outputs[0] : noValue; }

    bool onlyWaitsFor(ValueId value) const {
        return std::ranges::count(details->controlInputs, value) > 0 && std::ranges::count(inputs, value) == 0;
    }
    /// Calls `visit` with every value that the node reads or waits for, its own inputs first.
    template <class Visit>
    void forEachInput(Visit visit) const {
        for (const IdList<ValueId>* list : {&inputs, &details->implicitInputs, &details->controlInputs}) {
            for (const ValueId input : *list) {
                if (input != noValue) {
                    visit(input);
                }
            }
        }
    }
};

/// The subgraphs that it holds, and the function that it calls.
std::vector<GraphId> innerGraphsOf(const Node& node);

/// What a node takes if it shares nothing, for readers that bound their work.
inline constexpr std::size_t unsharedNodeSize = sizeof(Node) + sizeof(Operator) + sizeof(NodeDetails);

}  // namespace netloupe
