#include "formats/onnx/graph_reader.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/onnx/annotations.h"
#include "formats/onnx/constants.h"
#include "formats/onnx/scopes.h"
#include "formats/onnx/types.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "formats/protobuf/protobuf_record.h"
#include "formats/protobuf/record_list.h"
#include "resources/embedded.h"

namespace netloupe::onnx {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("onnx/operators.tsv"),
                                     embedded::formatFile("onnx/operators.rules"));
    return table;
}

template <class Parent>
RecordList<Parent, wire::NodeRecord> nodesOf(const Parent& parent, const SkippedPayloads& skipped) {
    return {parent, &Parent::node, Parent::kNodeFieldNumber, skipped};
}

RecordList<wire::GraphRecord, wire::TensorRecord> initializersOf(const wire::GraphRecord& graph,
                                                                 const SkippedPayloads& skipped) {
    return {graph, &wire::GraphRecord::initializer, wire::GraphRecord::kInitializerFieldNumber, skipped};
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
    if (metadata.empty() && record.doc_string().empty()) {
        return {};
    }
    return NodeDetails{.description = record.doc_string(), .metadata = std::move(metadata)};
}

/// A value can be described more than once. The last description counts, and the first metadata of each name.
void addDetails(Value& value, const std::string& description, Attributes metadata) {
    if (!description.empty()) {
        value.details.edit().description = description;
    }
    if (metadata.empty()) {
        return;
    }
    Attributes& all = value.details.edit().metadata;
    // A file can describe one value any number of times.
    constexpr std::size_t mostMerged = 1000;
    if (all.size() < mostMerged) {
        std::erase_if(metadata, [&](const Attribute& entry) { return findAttribute(all, entry.name) != nullptr; });
        std::ranges::move(metadata, std::back_inserter(all));
    }
}

void dropRepeatedImplicitInputs(Node& node) {
    if (node.details->implicitInputs.empty()) {
        return;
    }
    const std::set<ValueId> distinct(node.details->implicitInputs.begin(), node.details->implicitInputs.end());
    IdList<ValueId>& inputs = node.details.edit().implicitInputs;
    inputs = {};
    std::ranges::copy(distinct, std::back_inserter(inputs));
}

}  // namespace

std::string_view plainDomain(std::string_view domain) {
    return domain == "ai.onnx" ? std::string_view() : domain;
}

GraphReader::GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing)
    : state_(state),
      operatorSets_(operatorSets),

      id_(idAt<GraphId>(state.graphs.size())),
      graph_(state.graphs.emplace_back()),
      builder_(graph_, id_, {}, enclosing != nullptr ? &enclosing->builder_ : nullptr) {}

template <class Parent>
void GraphReader::readNodes(const Parent& parent) {
    const auto records = nodesOf(parent, state_.skipped);
    // All outputs come before any input is resolved, because real files do not always list their nodes in order.
    records.forEach([&](const wire::NodeRecord& record) { addNodeWithOutputs(record); });
    std::size_t index = 0;
    records.forEach([&](const wire::NodeRecord& record) { readNode(record, idAt<NodeId>(index++)); });
}

template <class Parent>
void GraphReader::applyValueInfos(const Parent& parent) {
    const RecordList<Parent, wire::ValueInfo> infos(parent, &Parent::value_info, Parent::kValueInfoFieldNumber,
                                                    state_.skipped);
    infos.forEach([&](const wire::ValueInfo& info) { applyInfo(info); });
}

GraphId GraphReader::read(const wire::GraphRecord& record) {
    graph_.name = record.name();
    graph_.description = record.doc_string();
    graph_.metadata = metadataOf(record.metadata_props());
    const std::size_t nodes = nodesOf(record, state_.skipped).size();
    builder_.reserve(nodes, record.input_size() + initializersOf(record, state_.skipped).size() + nodes);

    for (const wire::ValueInfo& input : record.input()) {
        builder_.addInput(input.name());
    }
    readInitializers(record);
    std::erase_if(graph_.inputs, [&](ValueId input) { return graph_[input].tensor != nullptr; });
    readNodes(record);
    for (const wire::ValueInfo& output : record.output()) {
        if (!output.name().empty()) {
            builder_.addOutput(output.name());
        }
    }
    applyValueInfos(record);
    for (const auto* ends : {&record.output(), &record.input()}) {
        std::ranges::for_each(*ends, [&](const wire::ValueInfo& info) { applyInfo(info); });
    }
    for (const wire::GraphRecord::Annotation& annotation : record.quantization_annotation()) {
        if (const std::optional<ValueId> found = builder_.find(annotation.tensor_name())) {
            graph_[*found].details.edit().metadata.push_back(
                {"quantization_annotation", {metadataOf(annotation.quant_parameter_tensor_names())}});
        }
    }
    return id_;
}

GraphId GraphReader::read(const wire::FunctionRecord& record) {
    graph_.kind = GraphKind::Function;
    graph_.name = record.name();
    graph_.description = record.doc_string();
    graph_.metadata = metadataOf(record.metadata_props());
    if (!record.overload().empty()) {
        graph_.metadata.insert(graph_.metadata.begin(), {"overload", {record.overload()}});
    }
    graph_.metadata.insert(graph_.metadata.begin(), {"domain", {record.domain()}});
    std::ranges::move(annotationsOf(record.attribute_proto()), std::back_inserter(graph_.metadata));
    for (const wire::OperatorSetRecord& set : record.opset_import()) {
        graph_.metadata.push_back(
            {"operator set " + (set.domain().empty() ? "ai.onnx" : set.domain()), {set.version()}});
    }
    for (const std::string& name : record.input()) {
        builder_.addInput(name);
    }
    for (const std::string& name : record.attribute()) {
        graph_.attributes.push_back({name, {}});
    }
    for (const wire::AttributeRecord& attribute : record.attribute_proto()) {
        graph_.attributes.push_back(readAttribute(attribute, state_.tensors, {id_}, [&](const wire::GraphRecord& body) {
            return readSubgraph(body, noNode);
        }));
    }
    readNodes(record);
    for (const std::string& name : record.output()) {
        graph_.outputs.push_back(builder_.declare(name));
    }
    applyValueInfos(record);
    return id_;
}

void GraphReader::readInitializers(const wire::GraphRecord& record) {
    const auto define = [&](const auto& stored, const wire::TensorRecord& named) {
        state_.progress.throwIfCancelled();
        ValueId id = builder_.declare(named.name());
        if (graph_[id].tensor) {
            warnOfSecondDefinition(id);
            id = graph_.add(Value{.name = named.name()});
            builder_.bind(named.name(), id);
        }
        Value& value = graph_[id];
        value.setTensor(state_.tensors.convert(stored, Place::of(id_, id)));
        addDetails(value, named.doc_string(), annotationsOf(named));
    };
    initializersOf(record, state_.skipped).forEach([&](const wire::TensorRecord& dense) { define(dense, dense); });
    for (const wire::SparseTensorRecord& sparse : record.sparse_initializer()) {
        define(sparse, sparse.values());
    }
}

void GraphReader::addNodeWithOutputs(const wire::NodeRecord& record) {
    state_.progress.throwIfCancelled();
    IdList<ValueId>& outputs = graph_[graph_.add(Node())].outputs;
    for (const std::string& name : record.output()) {
        const ValueId id = name.empty() ? noValue : graph_.add(Value{.name = name});
        if (id != noValue && !builder_.bindIfNew(name, id)) {
            warnOfSecondDefinition(id);
        }
        outputs.push_back(id);
    }
}

ValueId GraphReader::inputNamed(const std::string& name, NodeId user) {
    // Most come from just before, which is quicker to look at than the table of a million names.
    constexpr std::size_t nearNodes = 6;
    for (std::size_t back = 1; !warnedOfSecondDefinition_ && back <= std::min(indexOf(user), nearNodes); ++back) {
        const ValueId output = graph_.nodes[indexOf(user) - back].firstOutput();
        if (output != noValue && graph_[output].name == name) {
            return output;
        }
    }
    return builder_.use(name);
}

void GraphReader::readNode(const wire::NodeRecord& record, NodeId id) {
    state_.progress.throwIfCancelled();
    Node& node = graph_[id];
    node.name = record.name();
    node.scope = scopeOf(record);
    node.details = detailsOf(record);
    if (std::string moduleClass = moduleClassOf(record); !moduleClass.empty()) {
        node.details.edit().moduleClass = std::move(moduleClass);
    }
    for (const std::string& name : record.input()) {
        node.inputs.push_back(name.empty() ? noValue : inputNamed(name, id));
    }
    node.attributes.reserve(record.attribute_size());
    for (const wire::AttributeRecord& attribute : record.attribute()) {
        node.attributes.push_back(readAttribute(attribute, state_.tensors, Place::of(id_, id),
                                                [&](const wire::GraphRecord& body) { return readSubgraph(body, id); }));
    }
    dropRepeatedImplicitInputs(node);

    if (warnedOfSecondDefinition_) {
        // From here on, a name that this node defines again means its output.
        for (int i = 0; i < record.output_size(); ++i) {
            if (node.outputs[i] != noValue) {
                builder_.bind(record.output(i), node.outputs[i]);
            }
        }
    }
    describeOperator(record, id);
    builder_.finishNode(id);
}

void GraphReader::describeOperator(const wire::NodeRecord& record, NodeId id) {
    Node& node = graph_[id];
    node.op = Operator{.type = record.op_type(), .domain = record.domain()};

    const std::string_view domain = plainDomain(record.domain());
    if (const auto called = state_.callers.find({domain, record.op_type(), record.overload()});
        called != state_.callers.end()) {
        called->second.push_back(Place::of(id_, id));
        return;
    }
    describeNode(node, operators().find(node.op->type, domain, operatorSetOf(domain)));
    markDefaults(node);
    if (node.op->type == "Constant" && domain.empty() && node.soleOutput() != noValue) {
        if (TensorPtr tensor = constantOf(node)) {
            graph_[node.outputs[0]].setTensor(std::move(tensor));
        }
    }
    if (const auto* activation = domain.starts_with("com.microsoft")
                                     ? findAttributeAs<std::string>(node.attributes, "activation")
                                     : nullptr) {
        node.op.edit().fusedActivation = *activation;
    }
}

GraphId GraphReader::readSubgraph(const wire::GraphRecord& record, NodeId holder) {
    GraphReader reader(state_, operatorSets_, this);
    reader.graph_.kind = GraphKind::Subgraph;
    reader.graph_.parent = Place::of(id_, holder);
    const GraphId id = reader.read(record);
    if (holder != noNode && !reader.builder_.captured().empty()) {
        graph_[holder].details.edit().implicitInputs.append(reader.builder_.captured());
    }
    return id;
}

void GraphReader::applyInfo(const wire::ValueInfo& info) {
    state_.progress.throwIfCancelled();
    const std::optional<ValueId> id = builder_.find(info.name());
    if (!id) {
        return;
    }
    Value& value = graph_[*id];
    ValueType type = valueTypeOf(info.type());
    // A value can be described twice, as an output and in value_info, and only one of them may have a shape.
    if (!value.tensor && type.isKnown() && (type.shape || !value.type->shape)) {
        builder_.setType(*id, std::move(type));
    }
    addDetails(value, info.doc_string(), annotationsOf(info));
}

void GraphReader::warnOfSecondDefinition(ValueId value) {
    if (!std::exchange(warnedOfSecondDefinition_, true)) {
        state_.warnings.push_back(
            {"duplicate-value",
             fmt::format("the value '{}' is defined more than once", shortened(graph_[value].name, 120)),
             Place::of(id_, value)});
    }
}

std::int64_t GraphReader::operatorSetOf(std::string_view domain) const {
    // A file can claim any number of sets, and this runs for every node.
    constexpr int searched = 256;
    for (int i = 0; i < std::min(operatorSets_.size(), searched); ++i) {
        if (plainDomain(operatorSets_[i].domain()) == domain) {
            return operatorSets_[i].version();
        }
    }
    return state_.assumedOperatorSet;
}

}  // namespace netloupe::onnx
