#include "formats/onnx/node_describer.h"

#include "formats/onnx/annotations.h"
#include "formats/onnx/attributes.h"
#include "formats/onnx/scopes.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "formats/protobuf/protobuf_record.h"
#include "resources/embedded.h"

namespace netloupe::onnx {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("onnx/operators.tsv"),
                                     embedded::formatFile("onnx/operators.rules"));
    return table;
}

Shared<NodeDetails> detailsOf(const wire::NodeRecord& record) {
    Attributes metadata = metadataOf(record.metadata_props());
    if (!record.overload().empty()) {
        metadata.push_back({"overload", {record.overload()}});
    }
    for (const wire::NodePlacement& placement : record.device_configurations()) {
        metadata.push_back({"device_configuration", {recordOf(placement)}});
    }
    std::ranges::move(annotationsOf(record.attribute()), std::back_inserter(metadata));
    // A class is among the metadata too.
    if (metadata.empty() && record.doc_string().empty()) {
        return {};
    }
    return NodeDetails{
        .description = record.doc_string(), .metadata = std::move(metadata), .moduleClass = moduleClassOf(record)};
}

FunctionKey keyOfCall(const wire::NodeRecord& record) {
    return {plainDomain(record.domain()), record.op_type(), record.overload()};
}

}  // namespace

std::string_view plainDomain(std::string_view domain) {
    return domain == "ai.onnx" ? std::string_view() : domain;
}

FunctionKey keyOf(const wire::FunctionRecord& function) {
    return {plainDomain(function.domain()), function.name(), function.overload()};
}

NodeDescriber::NodeDescriber(const wire::ModelRecord& model) {
    // Since version 3 a file lists its sets, after the graph. One that lacks them is cut short, and probably recent.
    if (model.ir_version() >= 3 && model.opset_import().empty()) {
        assumedVersion_ = INT32_MAX;
    }
    for (const wire::FunctionRecord& function : model.functions()) {
        callers_.try_emplace(keyOf(function));
    }
}

void NodeDescriber::describe(const wire::NodeRecord& record, const OperatorSetRecords& sets, const Place& place,
                             Node& node) {
    node.name = record.name();
    node.scope = records_.sharedScope(scopeOf(record));
    node.details = detailsOf(record);

    const auto called = callers_.find(keyOfCall(record));
    if (called == callers_.end()) {
        node.op = operatorOf(record, sets);
        return;
    }
    called->second.push_back(place);
    node.op = Operator{.type = record.op_type(), .domain = record.domain()};
    records_.share(node.op);
}

bool NodeDescriber::isCall(const wire::NodeRecord& record) const {
    return callers_.contains(keyOfCall(record));
}

bool NodeDescriber::hasSeen(bool (*isWanted)(const Operator&)) const {
    return std::ranges::any_of(operators_, [&](const auto& entry) { return isWanted(*entry.second); });
}

Shared<Operator> NodeDescriber::operatorOf(const wire::NodeRecord& record, const OperatorSetRecords& sets) {
    const std::string_view domain = plainDomain(record.domain());
    const std::int64_t version = versionOf(domain, sets);
    const Form form{record.input_size(), record.output_size(), version, record.op_type(), record.domain()};
    if (const auto known = operators_.find(form); known != operators_.end()) {
        return known->second;
    }
    Operator op{.type = record.op_type(), .domain = record.domain()};
    describeOperator(op, operators().find(op.type, domain, version), record.input_size(), record.output_size());
    return operators_.emplace(form, std::move(op)).first->second;
}

std::int64_t NodeDescriber::versionOf(std::string_view domain, const OperatorSetRecords& sets) const {
    // A file can claim any number of sets, and this runs for every node.
    constexpr int searched = 256;
    for (int i = 0; i < std::min(sets.size(), searched); ++i) {
        if (plainDomain(sets[i].domain()) == domain) {
            return sets[i].version();
        }
    }
    return assumedVersion_;
}

}  // namespace netloupe::onnx
