#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "formats/onnx/attributes.h"

namespace netloupe::onnx {

using OperatorSetRecords = google::protobuf::RepeatedPtrField<wire::OperatorSetRecord>;

/// Domain, name and overload.
using FunctionKey = std::tuple<std::string_view, std::string_view, std::string_view>;

/// What the readers of one model's graphs share.
struct ModelState {
    const Progress& progress;
    std::vector<Warning>& warnings;
    TensorConverter tensors;
    /// A deque, since subgraphs are added while their parents are being filled.
    std::deque<Graph> graphs;
    /// The functions that the file defines, and the nodes that call each.
    std::map<FunctionKey, std::vector<Place>> callers;
};

/// "ai.onnx" and the empty domain are the same.
std::string_view plainDomain(std::string_view domain);

/// Adds one graph or function to the model, and turns its names into values. The records must outlive it.
class GraphReader {
public:
    /// Names that the graph does not define are sought in `enclosing`, which may be null.
    GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing);

    GraphId read(const wire::GraphRecord& record);
    GraphId read(const wire::FunctionRecord& record);

private:
    using NodeRecords = google::protobuf::RepeatedPtrField<wire::NodeRecord>;
    using ValueInfos = google::protobuf::RepeatedPtrField<wire::ValueInfo>;

    /// The value of that name in this graph, made if need be.
    ValueId declare(const std::string& name);
    /// The value that an input refers to, captured from an enclosing graph if it is defined there.
    std::optional<ValueId> resolve(std::string_view name);
    ValueId use(const std::string& name);

    void readInitializers(const wire::GraphRecord& record);
    void readNodes(const NodeRecords& records);
    void defineOutputs(const NodeRecords& records);
    void readNode(const wire::NodeRecord& record, NodeId id);
    GraphId readSubgraph(const wire::GraphRecord& record, NodeId holder);
    void applyInfos(const ValueInfos& infos);
    void warnOfSecondDefinition(ValueId value);
    std::int64_t operatorSetOf(std::string_view domain) const;

    ModelState& state_;
    const OperatorSetRecords& operatorSets_;
    GraphReader* enclosing_;
    GraphId id_;
    Graph& graph_;
    std::unordered_map<std::string_view, ValueId> names_;
    /// The enclosing graph's values that this one uses.
    std::vector<ValueId> captured_;
    bool warnedOfSecondDefinition_ = false;
};

}  // namespace netloupe::onnx
