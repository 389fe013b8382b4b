#pragma once

#include <map>
#include <string_view>
#include <tuple>

#include "formats/building/record_pool.h"
#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::onnx {

using OperatorSetRecords = google::protobuf::RepeatedPtrField<wire::OperatorSetRecord>;

/// Domain, name and overload.
using FunctionKey = std::tuple<std::string_view, std::string_view, std::string_view>;

/// "ai.onnx" and the empty domain are the same.
std::string_view plainDomain(std::string_view domain);

/// Fills in what a node's record says by itself: all but its values and attributes. Since that needs no graph, it can
/// run beside the thread that builds one.
class NodeDescriber {
public:
    explicit NodeDescriber(const wire::ModelRecord& model);

    void describe(const wire::NodeRecord& record, const OperatorSetRecords& sets, const Place& place, Node& node);
    bool isCall(const wire::NodeRecord& record) const;
    /// Whether any node that is no call has been of such an operator.
    bool hasSeen(bool (*isWanted)(const Operator&)) const;
    /// Of a function that the file defines.
    const std::vector<Place>& callersOf(const FunctionKey& function) const { return callers_.at(function); }

private:
    /// What decides an Operator: the numbers of inputs and outputs, the operator set, the type and the domain.
    using Form = std::tuple<int, int, std::int64_t, std::string, std::string>;

    Shared<Operator> operatorOf(const wire::NodeRecord& record, const OperatorSetRecords& sets);
    std::int64_t versionOf(std::string_view domain, const OperatorSetRecords& sets) const;

    std::map<FunctionKey, std::vector<Place>> callers_;
    /// For a domain that the file does not list.
    std::int64_t assumedVersion_ = 1;
    std::map<Form, Shared<Operator>> operators_;
    RecordPool records_;
};

FunctionKey keyOf(const wire::FunctionRecord& function);

}  // namespace netloupe::onnx
