#pragma once

#include <deque>

#include "formats/building/graph_builder.h"
#include "formats/onnx/attributes.h"
#include "formats/onnx/node_describer.h"

namespace netloupe::onnx {

/// What the readers of one model's graphs share.
struct ModelState {
    const Progress& progress;
    const SkippedPayloads& skipped;
    std::vector<Warning>& warnings;
    TensorConverter tensors;
    NodeDescriber nodes;
    /// A deque, since subgraphs are added while their parents are being filled.
    std::deque<Graph> graphs;
};

/// Adds one graph or function to the model, and turns its names into values.
class GraphReader {
public:
    /// Names that the graph does not define are sought in `enclosing`, which may be null.
    GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing);

    GraphId read(const wire::GraphRecord& record);
    GraphId read(const wire::FunctionRecord& record);

private:
    /// Without its tensor. `firstRepeated` takes the first value whose name comes again.
    ValueId addWeight(const wire::TensorRecord& record, ValueId& firstRepeated);
    void readInitializers(const wire::GraphRecord& record);
    template <class Parent>
    void readNodes(const Parent& parent);
    void addOutputs(const wire::NodeRecord& record, NodeId node);
    std::optional<ValueId> definedValue(const std::string& name, NodeId user);
    void bindOutputs(NodeId node);
    std::optional<IdList<ValueId>> definedInputs(const wire::NodeRecord& record, NodeId id);
    void connect(const wire::NodeRecord& record, NodeId id);
    void readAttributes(const wire::NodeRecord& record, NodeId id);
    GraphId readSubgraph(const wire::GraphRecord& record, NodeId holder);
    template <class Parent>
    void applyValueInfos(const Parent& parent);
    void applyInfo(const wire::ValueInfo& info);
    void warnOfSecondDefinition(ValueId value);

    ModelState& state_;
    const OperatorSetRecords& operatorSets_;

    GraphId id_;
    Graph& graph_;
    GraphBuilder builder_;
    /// Where the next weight is expected, since files mostly list them in the order of their use.
    std::size_t nextWeight_ = 0;
    bool warnedOfSecondDefinition_ = false;
};

}  // namespace netloupe::onnx
