#include "formats/onnx/graph_reader.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/model/parallel.h"
#include "core/text/display_text.h"
#include "formats/onnx/annotations.h"
#include "formats/onnx/constants.h"
#include "formats/onnx/types.h"
#include "formats/protobuf/record_list.h"

namespace netloupe::onnx {
namespace {

template <class Parent>
RecordList<Parent, wire::NodeRecord> nodesOf(const Parent& parent, const SkippedPayloads& skipped) {
    return {parent, &Parent::node, Parent::kNodeFieldNumber, skipped};
}

RecordList<wire::GraphRecord, wire::TensorRecord> initializersOf(const wire::GraphRecord& graph,
                                                                 const SkippedPayloads& skipped) {
    return {graph, &wire::GraphRecord::initializer, wire::GraphRecord::kInitializerFieldNumber, skipped};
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

GraphReader::GraphReader(ModelState& state, const OperatorSetRecords& operatorSets, GraphReader* enclosing)
    : state_(state),
      operatorSets_(operatorSets),

      id_(idAt<GraphId>(state.graphs.size())),
      graph_(state.graphs.emplace_back()),
      builder_(graph_, id_, {}, enclosing != nullptr ? &enclosing->builder_ : nullptr) {}

template <class Parent>
void GraphReader::readNodes(const Parent& parent) {
    const auto records = nodesOf(parent, state_.skipped);
    graph_.nodes.resize(records.size());
    std::size_t described = 0;
    const auto describe = [&](const wire::NodeRecord& record) {
        const auto id = idAt<NodeId>(described++);
        state_.nodes.describe(record, operatorSets_, Place::of(id_, id), graph_[id]);
    };
    std::size_t index = 0;
    std::size_t connected = 0;
    records.forEach(describe, [&](const wire::NodeRecord& record) {
        const auto id = idAt<NodeId>(index++);
        std::ranges::for_each(record.output(), [&](const std::string& name) { builder_.expect(name); });
        addOutputs(record, id);
        std::optional<IdList<ValueId>> inputs = connected == indexOf(id) ? definedInputs(record, id) : std::nullopt;
        bindOutputs(id);
        if (inputs && !warnedOfSecondDefinition_) {
            graph_[id].inputs = std::move(*inputs);
            readAttributes(record, id);
            ++connected;
        }
    });
    if (connected == records.size()) {
        return;
    }
    // Real files do not always list their nodes in order, so the rest have waited for all outputs.
    index = 0;
    records.forEach([&](const wire::NodeRecord& record) {
        if (const auto id = idAt<NodeId>(index++); indexOf(id) >= connected) {
            connect(record, id);
        }
    });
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

    // Memory is slow when it is first touched, so another thread touches that of many nodes.
    constexpr std::size_t manyNodes = 50'000;
    std::future<void> blankNodes =
        nodes >= manyNodes ? startBeside([&] { graph_.nodes.resize(nodes); }) : std::future<void>();
    for (const wire::ValueInfo& input : record.input()) {
        builder_.addInput(input.name());
    }
    readInitializers(record);
    if (blankNodes.valid()) {
        blankNodes.get();
    }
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
    builder_.reserve(record.node_size(), record.input_size() + record.node_size());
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

ValueId GraphReader::addWeight(const wire::TensorRecord& record, ValueId& firstRepeated) {
    state_.progress.throwIfCancelled();
    ValueId id = builder_.declare(record.name());
    if (graph_[id].tensor) {
        firstRepeated = firstRepeated == noValue ? id : firstRepeated;
        id = graph_.add(Value{.name = record.name()});
        builder_.bind(record.name(), id);
    }
    addDetails(graph_[id], record.doc_string(), annotationsOf(record));
    return id;
}

void GraphReader::readInitializers(const wire::GraphRecord& record) {
    const auto dense = initializersOf(record, state_.skipped);
    const std::size_t firstWarning = state_.warnings.size();
    std::vector<TensorPtr> tensors(dense.size());
    std::size_t converted = 0;
    // This may run ahead of the values, so its warnings name a tensor by its position until they are there.
    const auto convert = [&](const wire::TensorRecord& stored) {
        tensors[converted] = state_.tensors.convert(stored, Place::of(id_, idAt<ValueId>(converted)));
        ++converted;
    };
    std::vector<ValueId> values;
    ValueId firstRepeated = noValue;
    dense.forEach(convert, [&](const wire::TensorRecord& stored) {
        values.push_back(addWeight(stored, firstRepeated));
        builder_.setTensor(values.back(), std::move(tensors[values.size() - 1]));
    });
    for (Warning& warning : std::span(state_.warnings).subspan(firstWarning)) {
        if (warning.place) {
            warning.place->value = values[indexOf(warning.place->value)];
        }
    }
    for (const wire::SparseTensorRecord& sparse : record.sparse_initializer()) {
        const ValueId id = addWeight(sparse.values(), firstRepeated);
        builder_.setTensor(id, state_.tensors.convert(sparse, Place::of(id_, id)));
    }
    if (firstRepeated != noValue) {
        warnOfSecondDefinition(firstRepeated);
    }
}

void GraphReader::addOutputs(const wire::NodeRecord& record, NodeId node) {
    state_.progress.throwIfCancelled();
    IdList<ValueId>& outputs = graph_[node].outputs;
    for (const std::string& name : record.output()) {
        outputs.push_back(name.empty() ? noValue : graph_.add(Value{.name = name}));
    }
}

void GraphReader::bindOutputs(NodeId node) {
    for (const ValueId output : graph_[node].outputs) {
        if (output != noValue && !builder_.bindNameIfNew(output)) {
            warnOfSecondDefinition(output);
        }
    }
}

std::optional<ValueId> GraphReader::definedValue(const std::string& name, NodeId user) {
    if (name.empty() || warnedOfSecondDefinition_) {
        return name.empty() ? noValue : builder_.find(name);
    }
    // Most come from just before, which is quicker to look at than the table of a million names.
    constexpr std::size_t nearNodes = 6;
    for (std::size_t back = 1; back <= std::min(indexOf(user), nearNodes); ++back) {
        const ValueId output = graph_.nodes[indexOf(user) - back].firstOutput();
        if (output != noValue && graph_[output].name == name) {
            return output;
        }
    }
    if (nextWeight_ < graph_.values.size() && graph_.values[nextWeight_].name == name) {
        return idAt<ValueId>(nextWeight_++);
    }
    const std::optional<ValueId> found = builder_.find(name);
    if (found && graph_[*found].tensor) {
        nextWeight_ = std::max(nextWeight_, indexOf(*found) + 1);
    }
    return found;
}

/// Nothing if what later nodes define could matter to it.
std::optional<IdList<ValueId>> GraphReader::definedInputs(const wire::NodeRecord& record, NodeId id) {
    if (std::ranges::any_of(record.attribute(), holdsGraphs)) {
        return std::nullopt;
    }
    IdList<ValueId> inputs;
    for (const std::string& name : record.input()) {
        const std::optional<ValueId> input = definedValue(name, id);
        if (!input) {
            return std::nullopt;
        }
        inputs.push_back(*input);
    }
    return inputs;
}

void GraphReader::connect(const wire::NodeRecord& record, NodeId id) {
    state_.progress.throwIfCancelled();
    Node& node = graph_[id];
    for (const std::string& name : record.input()) {
        const std::optional<ValueId> input = definedValue(name, id);
        node.inputs.push_back(input ? *input : builder_.use(name));
    }
    readAttributes(record, id);
    // From here on, a name that this node defines again means its output.
    for (int i = 0; warnedOfSecondDefinition_ && i < record.output_size(); ++i) {
        if (node.outputs[i] != noValue) {
            builder_.bind(record.output(i), node.outputs[i]);
        }
    }
}

void GraphReader::readAttributes(const wire::NodeRecord& record, NodeId id) {
    if (record.attribute().empty()) {
        return;
    }
    Node& node = graph_[id];
    node.attributes.reserve(record.attribute_size());
    for (const wire::AttributeRecord& attribute : record.attribute()) {
        node.attributes.push_back(readAttribute(attribute, state_.tensors, Place::of(id_, id),
                                                [&](const wire::GraphRecord& body) { return readSubgraph(body, id); }));
    }
    dropRepeatedImplicitInputs(node);
    markDefaults(node);
    if (node.op->info == nullptr && state_.nodes.isCall(record)) {
        return;
    }
    const std::string_view domain = plainDomain(record.domain());
    if (node.op->type == "Constant" && domain.empty() && node.soleOutput() != noValue) {
        if (TensorPtr tensor = constantOf(node)) {
            builder_.setTensor(node.outputs[0], std::move(tensor));
        }
    }
    if (const auto* activation = domain.starts_with("com.microsoft")
                                     ? findAttributeAs<std::string>(node.attributes, "activation")
                                     : nullptr) {
        node.op.edit().fusedActivation = *activation;
        builder_.finishNode(id);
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

}  // namespace netloupe::onnx
