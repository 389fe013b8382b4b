#include "formats/tensorflow/graph_reader.h"

#include <unordered_map>

#include <fmt/format.h>

#include "core/model/limits.h"
#include "core/model/meaning.h"
#include "formats/building/graph_draft.h"
#include "formats/building/graph_ends.h"
#include "formats/building/scope_path.h"
#include "formats/operators/describe_node.h"
#include "formats/tensorflow/operators.h"
#include "formats/tensorflow/results.h"
#include "formats/tensorflow/settings.h"
#include "formats/tensorflow/tensors.h"

namespace netloupe::tensorflow {
namespace {

DataType dtypeSetting(const Node& node, std::string_view name) {
    const auto* type = findAttributeAs<TypeName>(node.attributes, name);
    return type != nullptr ? dataTypeNamed(type->text) : DataType();
}

/// A SavedModel leaves out the attributes that have their defaults.
void addStrippedMasks(Node& node) {
    if (node.op->type != "StridedSlice") {
        return;
    }
    for (const char* mask : {"begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"}) {
        if (findAttribute(node.attributes, mask) == nullptr) {
            node.attributes.push_back({mask, {std::int64_t{0}}, true});
        }
    }
}

class NodesReader {
public:
    NodesReader(GraphDraft& draft, const Functions& functions, const Progress& progress)
        : draft_(draft), graph_(draft.graph), functions_(functions), progress_(progress) {}

    /// A node may come before those that it uses, so all are made before any is connected.
    void read(const std::vector<ProtoRecord>& records, const std::vector<std::string>& outputs) {
        checkNodeCount(records.size());
        results_.resize(records.size());
        for (const ProtoRecord& record : records) {
            progress_.throwIfCancelled();
            nodes_.try_emplace(record.text("name"), graph_.add(readNode(record)));
        }
        for (const ProtoRecord& record : records) {
            noteUses(record.texts("input"));
        }
        noteUses(outputs);
        for (std::size_t index = 0; index < records.size(); ++index) {
            addResults(idAt<NodeId>(index), records[index]);
        }
        for (std::size_t index = 0; index < records.size(); ++index) {
            progress_.throwIfCancelled();
            connect(idAt<NodeId>(index), records[index]);
        }
        for (const std::string& name : outputs) {
            graph_.outputs.push_back(valueNamed(InputName(name)));
        }
    }

private:
    Node readNode(const ProtoRecord& record) {
        Node node{.name = record.text("name"), .op = Operator{.type = record.text("op")}};
        node.scope = scopeFromName(node.name);
        node.op.edit().info = operators().find(node.op->type);
        for (Attribute& setting : readSettings(record, functions_)) {
            (setting.name.starts_with('_') ? node.details.edit().metadata : node.attributes)
                .push_back(std::move(setting));
        }
        addStrippedMasks(node);
        if (record.has("device")) {
            node.details.edit().metadata.push_back({"device", {record.text("device")}});
        }
        if (const auto callee = functions_.find(node.op->type);
            callee != functions_.end() && node.op->info == nullptr) {
            node.details.edit().calls = callee->second;
        }
        // Fused operators list what they do after the product.
        if (const auto* fused = findAttributeAs<AttributeList>(node.attributes, "fused_ops");
            fused != nullptr && fused->size() > 1) {
            const auto* activation = fused->back().as<std::string>();
            node.op.edit().fusedActivation = activation != nullptr ? *activation : "";
        }
        graph_.mayHaveCycles = graph_.mayHaveCycles || node.op->type.ends_with("NextIteration");
        return node;
    }

    void noteUses(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            const InputName input(name);
            if (const auto source = nodes_.find(input.node); source != nodes_.end()) {
                results_[indexOf(source->second)].noteUse(input);
            }
        }
    }

    void addResults(NodeId id, const ProtoRecord& record) {
        Node& node = graph_[id];
        const std::vector<Port> ports = results_[indexOf(id)].finish(node);
        const std::vector<std::optional<Shape>> shapes = storedShapesOf(record);
        const std::size_t count = ports.empty() ? 0 : ports.back().start + ports.back().count;
        for (std::size_t position = 0; position < count; ++position) {
            Value value{.name = position == 0 ? node.name : fmt::format("{}:{}", node.name, position)};
            if (position < shapes.size() && !isHandle(node)) {
                value.type.edit().shape = shapes[position];
            }
            node.outputs.push_back(graph_.add(std::move(value)));
        }
        node.op.edit().outputPorts = ports;
        if (count > 0 && kindOf(node) == OperatorKind::Input) {
            describeInput(node, record);
        } else if (count > 0 && kindOf(node) == OperatorKind::Constant) {
            describeStored(node, record);
        }
    }

    static bool isHandle(const Node& node) { return node.op->type == "VarHandleOp"; }

    void describeInput(const Node& node, const ProtoRecord& record) {
        ValueType& type = graph_[node.outputs[0]].type.edit();
        type.dtype = dtypeSetting(node, node.op->type == "_Arg" ? "T" : "dtype");
        // Old files write an unknown shape as that of a scalar.
        const std::optional<ProtoRecord> stated = record.valueAt("attr", "shape");
        if (const std::optional<Shape> shape = stated ? shapeIn(stated->record("shape")) : std::nullopt;
            shape && !shape->empty()) {
            type.shape = shape;
        }
        graph_.inputs.push_back(node.outputs[0]);
    }

    /// A variable has no data until its checkpoint is read.
    void describeStored(Node& node, const ProtoRecord& record) {
        Value& value = graph_[node.outputs[0]];
        if (const auto* tensor = findAttributeAs<TensorPtr>(node.attributes, "value")) {
            value.setTensor(*tensor);
            std::erase_if(node.attributes, [](const Attribute& setting) { return setting.name == "value"; });
        } else if (const std::optional<ProtoRecord> shape = record.valueAt("attr", "shape")) {
            Tensor variable = emptyTensorOf(0, shape->record("shape"));
            variable.dtype = dtypeSetting(node, "dtype");
            variable.setProblem(DataState::Missing, "no checkpoint has this variable");
            value.setTensor(std::make_shared<const Tensor>(std::move(variable)));
        }
    }

    ValueId valueNamed(const InputName& input) {
        const auto source = nodes_.find(input.node);
        const bool isArgument = input.port.empty() && !input.isControl && draft_.builder.find(input.node);
        if (source == nodes_.end() || isArgument) {
            return draft_.builder.use(input.node);
        }
        return graph_[source->second].outputs[results_[indexOf(source->second)].positionOf(input)];
    }

    void connect(NodeId id, const ProtoRecord& record) {
        Node& node = graph_[id];
        for (const std::string& name : record.texts("input")) {
            const InputName input(name);
            (input.isControl ? node.details.edit().controlInputs : node.inputs).push_back(valueNamed(input));
        }
        std::vector<Port> outputPorts = node.op->outputPorts;
        describeNode(node, node.op->info);
        node.op.edit().outputPorts = std::move(outputPorts);
        if (node.op->type == "_Retval" && !node.inputs.empty()) {
            graph_.outputs.push_back(node.inputs[0]);
        }
        draft_.builder.finishNode(id);
    }

    GraphDraft& draft_;
    Graph& graph_;
    const Functions& functions_;
    const Progress& progress_;
    std::unordered_map<std::string, NodeId> nodes_;
    std::vector<ResultList> results_;
};

void readFunction(Model& model, const ProtoRecord& function, const Functions& functions, const Progress& progress) {
    const ProtoRecord prototype = function.record("signature");
    GraphDraft draft(model, prototype.text("name"), GraphKind::Function);
    draft.graph.metadata = readSettings(function, {});
    // The inputs show these.
    std::erase_if(draft.graph.metadata, [](const Attribute& setting) { return setting.name == "_input_shapes"; });
    for (const ProtoRecord& argument : prototype.records("input_arg")) {
        draft.graph.inputs.push_back(draft.define(argument.text("name"), {dtypeNumbered(argument.integer("type"))}));
    }
    for (const ProtoRecord& entry : function.records("arg_attr")) {
        const std::vector<std::optional<Shape>> shapes = storedShapesOf(entry.record("value"));
        if (const std::size_t position = entry.integer("key");
            position < draft.graph.inputs.size() && !shapes.empty()) {
            ValueType& type = draft.graph[draft.graph.inputs[position]].type.edit();
            type.shape = type.dtype.element != ElementType::Unknown ? shapes[0] : std::nullopt;
        }
    }
    std::map<std::string, std::string> returned;
    for (const ProtoRecord& entry : function.records("ret")) {
        returned[entry.text("key")] = entry.text("value");
    }
    std::vector<std::string> outputs;
    for (const ProtoRecord& result : prototype.records("output_arg")) {
        outputs.push_back(returned[result.text("name")]);
    }
    NodesReader(draft, functions, progress).read(function.records("node_def"), outputs);
    draft.finish();
}

/// What is only waited for, or gives nothing, is no result.
std::vector<ValueId> resultsOf(const Graph& graph) {
    std::vector<ValueId> results = unusedResults(graph);
    std::vector<bool> isFirstOfWork(graph.values.size());
    for (const Node& node : graph.nodes) {
        if (!node.outputs.empty() && !node.inputs.empty() && kindOf(node) != OperatorKind::Assign) {
            isFirstOfWork[indexOf(node.outputs[0])] = true;
        }
    }
    std::erase_if(results, [&](ValueId value) { return !isFirstOfWork[indexOf(value)]; });
    return results;
}

}  // namespace

GraphId readGraph(Model& model, const ProtoRecord& graph, const std::vector<std::string>& outputs,
                  const Progress& progress) {
    GraphDraft draft(model, {}, GraphKind::Entry);
    const std::vector<ProtoRecord> library = graph.record("library").records("function");
    Functions functions;
    for (std::size_t index = 0; index < library.size(); ++index) {
        functions.emplace(library[index].record("signature").text("name"), idAt<GraphId>(model.graphs.size() + index));
    }
    NodesReader(draft, functions, progress).read(graph.records("node"), outputs);
    if (draft.graph.outputs.empty()) {
        draft.graph.outputs = resultsOf(draft.graph);
    }
    for (const ProtoRecord& function : library) {
        readFunction(model, function, functions, progress);
    }
    return draft.finish();
}

}  // namespace netloupe::tensorflow
