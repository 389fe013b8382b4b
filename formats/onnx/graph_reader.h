#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <tuple>

#include "formats/building/graph_builder.h"
#include "formats/onnx/attributes.h"

namespace netloupe::onnx {

using OperatorSetRecords = google::protobuf::RepeatedPtrField<wire::OperatorSetRecord>;

/// Domain, name and overload.
using FunctionKey = std::tuple<std::string_view, std::string_view, std::string_view>;

/// What the readers of one model's graphs share.
struct ModelState {
    const Progress& progress;
    const SkippedPayloads& skipped;
    std::vector<Warning>& warnings;
    TensorConverter tensors;
    /// A deque, since subgraphs are added while their parents are being filled.
    std::deque<Graph> graphs;
    /// The functions that the file defines, and the nodes that call each.
    std::map<FunctionKey, std::vector<Place>> callers;
    /// For a domain that the file does not list.
    std::int64_t assumedOperatorSet = 1;
};

/// "ai.onnx" and the empty domain are the same.
std::string_view plainDomain(std::string_view domain);

/// Adds one graph or function to the model, and turns its names into values.
class GraphReader {
public:
    /// Names that the graph does not define are sought in `enclosing`, which may be null.
    GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing);

    GraphId read(const wire::GraphRecord& record);
    GraphId read(const wire::FunctionRecord& record);

private:
    void readInitializers(const wire::GraphRecord& record);
    template <class Parent>
    void readNodes(const Parent& parent);
    void addNodeWithOutputs(const wire::NodeRecord& record);
    ValueId inputNamed(const std::string& name, NodeId user);
    void readNode(const wire::NodeRecord& record, NodeId id);
    void describeOperator(const wire::NodeRecord& record, NodeId id);
    GraphId readSubgraph(const wire::GraphRecord& record, NodeId holder);
    template <class Parent>
    void applyValueInfos(const Parent& parent);
    void applyInfo(const wire::ValueInfo& info);
    void warnOfSecondDefinition(ValueId value);
    std::int64_t operatorSetOf(std::string_view domain) const;

    ModelState& state_;
    const OperatorSetRecords& operatorSets_;

    GraphId id_;
    Graph& graph_;
    GraphBuilder builder_;
    bool warnedOfSecondDefinition_ = false;
};

}  // namespace netloupe::onnx
