#pragma once

#include <span>

#include "core/analysis/node_classes.h"
#include "core/model/meaning.h"
#include "core/model/progress.h"

namespace netloupe::layers {

/// What a node is to the patterns.
enum class Duty : std::uint8_t {
    /// It computes on the model's data.
    Step,
    /// Its result is its data in another dtype, quantisation or runtime layout. Patterns see through it.
    Conversion,
    /// It only combines the scales that dynamic quantisation has found.
    Scale,
    Helper,
};

/// A graph as patterns see it: steps that feed one another, whatever conversions lie between them.
class Wiring {
public:
    Wiring(const Model& model, GraphId graph, const Progress& progress);

    const Model& model() const { return model_; }
    GraphId graphId() const { return graphId_; }
    const Graph& graph() const { return graph_; }
    /// Both are topological.
    const std::vector<NodeId>& order() const { return order_; }
    const std::vector<NodeId>& steps() const { return steps_; }
    std::uint32_t positionOf(NodeId node) const { return nodes_[indexOf(node)].position; }

    Duty dutyOf(NodeId node) const { return nodes_[indexOf(node)].duty; }
    NodeClass classOf(NodeId node) const { return classes_[indexOf(node)]; }
    /// Of its first step; Unknown for noNode.
    OperatorKind kindOf(NodeId node) const {
        return node == noNode ? OperatorKind::Unknown : nodes_[indexOf(node)].kind;
    }
    /// It is of that kind, and has nothing fused into it.
    bool is(NodeId node, OperatorKind kind) const {
        return kindOf(node) == kind && node != noNode && nodes_[indexOf(node)].isSingle;
    }
    /// What it works on, and its right operand or weight. Either can be noValue.
    ValueId leftOf(NodeId node) const { return nodes_[indexOf(node)].left; }
    ValueId rightOf(NodeId node) const { return nodes_[indexOf(node)].right; }
    ValueId resultOf(NodeId node) const { return graph_[node].firstOutput(); }

    /// A product, a quotient, a bound or a logarithm is among the next few steps, as in every formula.
    bool mayLeadIntoFormula(NodeId step) const { return nodes_[indexOf(step)].formulaReach > 0; }

    /// It depends on the elements of the model's inputs, and is no scale. False for noValue.
    bool isData(ValueId value) const { return value != noValue && values_[indexOf(value)].isData; }
    /// It follows from stored tensors alone.
    bool isConstant(ValueId value) const;
    bool isOutput(ValueId value) const { return isOutput_[indexOf(value)]; }
    /// The value before any conversions.
    ValueId originOf(ValueId value) const { return value == noValue ? noValue : values_[indexOf(value)].origin; }
    /// The step that gives it; noNode if there is none.
    NodeId sourceOf(ValueId value) const { return isData(value) ? values_[indexOf(originOf(value))].step : noNode; }
    /// The steps that use it, in any of its forms, in order.
    std::span<const NodeId> usersOf(ValueId value) const { return values_[indexOf(originOf(value))].users; }
    std::span<const NodeId> conversionsOf(ValueId value) const { return values_[indexOf(originOf(value))].conversions; }
    /// One of its forms is an output of the graph.
    bool leavesGraph(ValueId value) const { return values_[indexOf(originOf(value))].leavesGraph; }
    /// noNode unless exactly one step uses it, and it is no output.
    NodeId soleUserOf(ValueId value) const;

private:
    struct NodeFacts {
        std::uint32_t position = 0;
        ValueId left = noValue;
        ValueId right = noValue;
        OperatorKind kind = OperatorKind::Unknown;
        Duty duty = Duty::Helper;
        bool isSingle = false;
        /// Falls by 1 with each step back from one that formulas need.
        std::uint8_t formulaReach = 0;
    };
    struct ValueFacts {
        ValueId origin = noValue;
        /// The node that gives it, if that is a step.
        NodeId step = noNode;
        bool isData = false;
        bool isScale = false;
        bool leavesGraph = false;
        IdList<NodeId> users;
        IdList<NodeId> conversions;
    };

    void describe(NodeId id);
    bool comesBefore(ValueId earlier, ValueId later) const;
    /// The data that the node only converts; noValue if it does more.
    ValueId convertedBy(NodeId id) const;
    void connect(NodeId id);
    void markFormulaReach();

    const Model& model_;
    GraphId graphId_;
    const Graph& graph_;
    std::vector<NodeId> order_;
    std::vector<NodeClass> classes_;
    std::vector<bool> isOutput_;
    std::vector<NodeId> steps_;
    std::vector<NodeFacts> nodes_;
    std::vector<ValueFacts> values_;
};

}  // namespace netloupe::layers
