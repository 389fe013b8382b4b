#include "formats/onnx/graph_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/model/limits.h"
#include "core/text/display_text.h"
#include "formats/onnx/scopes.h"
#include "formats/onnx/types.h"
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

}  // namespace

std::string_view plainDomain(std::string_view domain) {
    return domain == "ai.onnx" ? std::string_view() : domain;
}

GraphReader::GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing)
    : state_(state),
      operatorSets_(operatorSets),
      enclosing_(enclosing),
      id_(idAt<GraphId>(state.graphs.size())),
      graph_(state.graphs.emplace_back()) {}

GraphId GraphReader::read(const wire::GraphRecord& record) {
    graph_.name = record.name();
    graph_.description = record.doc_string();
    graph_.metadata = metadataOf(record.metadata_props());
    const std::size_t expected = record.input_size() + record.initializer_size() + record.node_size();
    graph_.values.reserve(expected);
    names_.reserve(expected);

    for (const wire::ValueInfo& input : record.input()) {
        graph_.inputs.push_back(declare(input.name()));
    }
    readInitializers(record);
    std::erase_if(graph_.inputs, [&](ValueId input) { return graph_[input].tensor != nullptr; });
    readNodes(record.node());
    for (const wire::ValueInfo& output : record.output()) {
        if (!output.name().empty()) {
            graph_.outputs.push_back(use(output.name()));
        }
    }
    applyInfos(record.value_info());
    applyInfos(record.output());
    applyInfos(record.input());
    for (const wire::GraphRecord::Annotation& annotation : record.quantization_annotation()) {
        if (const auto found = names_.find(annotation.tensor_name()); found != names_.end()) {
            graph_[found->second].metadata.push_back(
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
    for (const std::string& name : record.input()) {
        graph_.inputs.push_back(declare(name));
    }
    for (const std::string& name : record.attribute()) {
        graph_.attributes.push_back({name, {}});
    }
    for (const wire::AttributeRecord& attribute : record.attribute_proto()) {
        graph_.attributes.push_back(readAttribute(attribute, state_.tensors, {id_}, [&](const wire::GraphRecord& body) {
            return readSubgraph(body, noNode);
        }));
    }
    readNodes(record.node());
    for (const std::string& name : record.output()) {
        graph_.outputs.push_back(declare(name));
    }
    applyInfos(record.value_info());
    return id_;
}

ValueId GraphReader::declare(const std::string& name) {
    const auto entry = names_.try_emplace(name, idAt<ValueId>(graph_.values.size()));
    if (entry.second) {
        checkValueCount(graph_.values.size() + 1);
        graph_.values.emplace_back().name = name;
    }
    return entry.first->second;
}

std::optional<ValueId> GraphReader::resolve(std::string_view name) {
    if (const auto found = names_.find(name); found != names_.end()) {
        return found->second;
    }
    const std::optional<ValueId> outside = enclosing_ != nullptr ? enclosing_->resolve(name) : std::nullopt;
    if (!outside) {
        return std::nullopt;
    }
    captured_.push_back(*outside);
    const ValueId value =
        graph_.add(Value{.name = std::string(name),
                         .outer = enclosing_->graph_[*outside].outer.value_or(Place::of(enclosing_->id_, *outside))});
    names_.emplace(name, value);
    return value;
}

ValueId GraphReader::use(const std::string& name) {
    const std::optional<ValueId> known = resolve(name);
    return known ? *known : declare(name);
}

void GraphReader::readInitializers(const wire::GraphRecord& record) {
    const auto define = [&](const auto& stored, const wire::TensorRecord& named) {
        state_.progress.throwIfCancelled();
        ValueId id = declare(named.name());
        if (graph_[id].tensor) {
            warnOfSecondDefinition(id);
            id = names_[named.name()] = graph_.add(Value{.name = named.name()});
        }
        Value& value = graph_[id];
        value.setTensor(state_.tensors.convert(stored, Place::of(id_, id)));
        value.description = named.doc_string();
        value.metadata = metadataOf(named.metadata_props());
    };
    for (const wire::TensorRecord& dense : record.initializer()) {
        define(dense, dense);
    }
    for (const wire::SparseTensorRecord& sparse : record.sparse_initializer()) {
        define(sparse, sparse.values());
    }
}

void GraphReader::readNodes(const NodeRecords& records) {
    checkNodeCount(records.size());
    graph_.nodes.resize(records.size());
    defineOutputs(records);
    for (int index = 0; index < records.size(); ++index) {
        state_.progress.throwIfCancelled();
        readNode(records[index], idAt<NodeId>(index));
    }
}

/// Comes before any input is resolved, because real files do not always list their nodes in order.
void GraphReader::defineOutputs(const NodeRecords& records) {
    for (int index = 0; index < records.size(); ++index) {
        std::vector<ValueId>& outputs = graph_.nodes[index].outputs;
        outputs.reserve(records[index].output_size());
        for (const std::string& name : records[index].output()) {
            const ValueId id = name.empty() ? noValue : graph_.add(Value{.name = name});
            if (id != noValue && !names_.try_emplace(name, id).second) {
                warnOfSecondDefinition(id);
            }
            outputs.push_back(id);
        }
    }
}

void GraphReader::readNode(const wire::NodeRecord& record, NodeId id) {
    Node& node = graph_[id];
    node.name = record.name();
    node.type = record.op_type();
    node.domain = record.domain();
    node.description = record.doc_string();
    node.scope = scopeOf(record);
    node.metadata = metadataOf(record.metadata_props());
    if (!record.overload().empty()) {
        node.metadata.push_back({"overload", {record.overload()}});
    }
    for (const wire::NodePlacement& placement : record.device_configurations()) {
        node.metadata.push_back({"device_configuration", {recordOf(placement)}});
    }
    node.inputs.reserve(record.input_size());
    for (const std::string& name : record.input()) {
        node.inputs.push_back(name.empty() ? noValue : use(name));
    }
    node.attributes.reserve(record.attribute_size());
    for (const wire::AttributeRecord& attribute : record.attribute()) {
        node.attributes.push_back(readAttribute(attribute, state_.tensors, Place::of(id_, id),
                                                [&](const wire::GraphRecord& body) { return readSubgraph(body, id); }));
    }
    std::ranges::sort(node.implicitInputs);
    node.implicitInputs.erase(std::unique(node.implicitInputs.begin(), node.implicitInputs.end()),
                              node.implicitInputs.end());
    if (warnedOfSecondDefinition_) {
        // From here on, a name that this node defines again means its output.
        for (int i = 0; i < record.output_size(); ++i) {
            if (node.outputs[i] != noValue) {
                names_[record.output(i)] = node.outputs[i];
            }
        }
    }

    const std::string_view domain = plainDomain(record.domain());
    if (const auto called = state_.callers.find({domain, record.op_type(), record.overload()});
        called != state_.callers.end()) {
        called->second.push_back(Place::of(id_, id));
        return;
    }
    describeNode(node, operators().find(node.type, domain, operatorSetOf(domain)));
    markDefaults(node);
    if (node.type == "Constant" && domain.empty() && node.soleOutput() != noValue) {
        if (TensorPtr tensor = constantOf(node)) {
            graph_[node.outputs[0]].setTensor(std::move(tensor));
        }
    }
    if (const auto* activation =
            domain == "com.microsoft" ? findAttributeAs<std::string>(node.attributes, "activation") : nullptr) {
        node.fusedActivation = *activation;
    }
}

GraphId GraphReader::readSubgraph(const wire::GraphRecord& record, NodeId holder) {
    GraphReader reader(state_, operatorSets_, this);
    reader.graph_.kind = GraphKind::Subgraph;
    reader.graph_.parent = Place::of(id_, holder);
    const GraphId id = reader.read(record);
    if (holder != noNode) {
        std::ranges::copy(reader.captured_, std::back_inserter(graph_[holder].implicitInputs));
    }
    return id;
}

void GraphReader::applyInfos(const ValueInfos& infos) {
    for (const wire::ValueInfo& info : infos) {
        const auto found = names_.find(info.name());
        if (found == names_.end()) {
            continue;
        }
        Value& value = graph_[found->second];
        ValueType type = valueTypeOf(info.type());
        // A value can be described twice, as an output and in value_info, and only one of them may have a shape.
        if (!value.tensor && type.isKnown() && (type.shape || !value.type.shape)) {
            value.type = std::move(type);
        }
        if (!info.doc_string().empty()) {
            value.description = info.doc_string();
        }
        Attributes metadata = metadataOf(info.metadata_props());
        if (!info.type().denotation().empty()) {
            metadata.push_back({"denotation", {info.type().denotation()}});
        }
        if (value.metadata.empty()) {
            value.metadata = std::move(metadata);
        }
    }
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
    return 1;
}

}  // namespace netloupe::onnx
