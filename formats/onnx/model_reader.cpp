#include "formats/onnx/model_reader.h"

#include <fmt/format.h>

#include "formats/building/record_pool.h"
#include "formats/onnx/annotations.h"
#include "formats/onnx/graph_reader.h"
#include "formats/onnx/quantization.h"
#include "formats/protobuf/protobuf_record.h"

namespace netloupe::onnx {
namespace {

void readHeader(const wire::ModelRecord& record, Model& model) {
    if (record.has_ir_version()) {
        model.formatVersion = fmt::format("IR {}", record.ir_version());
    }
    const bool both = !record.producer_name().empty() && !record.producer_version().empty();
    model.producer = record.producer_name() + (both ? " " : "") + record.producer_version();
    model.description = record.doc_string();
    for (const wire::OperatorSetRecord& set : record.opset_import()) {
        model.operatorSets.push_back({set.domain().empty() ? "ai.onnx" : set.domain(), set.version()});
    }
    model.metadata = metadataOf(record.metadata_props());
    if (!record.domain().empty()) {
        model.properties.push_back({"domain", {record.domain()}});
    }
    if (record.model_version() != 0) {
        model.properties.push_back({"model_version", {record.model_version()}});
    }
    AttributeList devices;
    for (const wire::DeviceGroup& group : record.configuration()) {
        devices.push_back({recordOf(group)});
    }
    if (!devices.empty()) {
        model.properties.push_back({"configuration", {std::move(devices)}});
    }
}

/// Training graphs run on their own, but can use the main graph's values.
void readTraining(const wire::ModelRecord& record, ModelState& state, GraphReader& main) {
    const auto read = [&](const wire::GraphRecord& stored, const char* role, const KeyValues& bindings) {
        Graph& graph = state.graphs[indexOf(GraphReader(state, record.opset_import(), &main).read(stored))];
        if (graph.name.empty()) {
            graph.name = fmt::format("training {}", role);
        }
        graph.metadata.push_back({"training", {std::string(role)}});
        if (!bindings.empty()) {
            graph.metadata.push_back({"bindings", {metadataOf(bindings)}});
        }
    };
    for (const wire::TrainingRecord& training : record.training_info()) {
        if (training.has_initialization()) {
            read(training.initialization(), "initialization", training.initialization_binding());
        }
        if (training.has_algorithm()) {
            read(training.algorithm(), "algorithm", training.update_binding());
        }
    }
}

std::vector<Port> portsNamedAfter(const Graph& function, const std::vector<ValueId>& formal, std::size_t actual) {
    std::vector<Port> ports;
    for (std::uint32_t i = 0; i < std::min(formal.size(), actual); ++i) {
        ports.push_back({function[formal[i]].name, i, 1});
    }
    return ports;
}

void readFunctions(const wire::ModelRecord& record, ModelState& state) {
    std::map<FunctionKey, GraphId> bodies;
    for (const wire::FunctionRecord& function : record.functions()) {
        const auto& sets = function.opset_import().empty() ? record.opset_import() : function.opset_import();
        bodies.emplace(keyOf(function), GraphReader(state, sets, nullptr).read(function));
    }
    RecordPool records;
    for (const auto& [key, id] : bodies) {
        const Graph& function = state.graphs[indexOf(id)];
        for (const Place& caller : state.nodes.callersOf(key)) {
            Node& node = state.graphs[indexOf(caller.graph)][caller.node];
            node.details.edit().calls = id;
            node.op.edit().category = Category::Control;
            node.op.edit().inputPorts = portsNamedAfter(function, function.inputs, node.inputs.size());
            node.op.edit().outputPorts = portsNamedAfter(function, function.outputs, node.outputs.size());
            records.share(node.op);
        }
    }
}

/// Comes last, since a subgraph is read before its parent's types are.
void typeCapturedValues(Model& model) {
    for (Graph& graph : std::span(model.graphs).subspan(1)) {
        for (Value& value : graph.values) {
            if (value.details->outer && model.definitionOf(value).type->isKnown()) {
                value.type = model.definitionOf(value).type;
            }
        }
    }
}

}  // namespace

Model readModel(const wire::ModelRecord& record, const Source& file, const SkippedPayloads& skipped,
                const Progress& progress) {
    Model model;
    readHeader(record, model);
    ModelState state{
        progress, skipped, model.warnings, TensorConverter(file, skipped, model.warnings), NodeDescriber(record), {}};
    GraphReader main(state, record.opset_import(), nullptr);
    main.read(record.graph());
    readTraining(record, state, main);
    readFunctions(record, state);
    model.graphs.assign(std::make_move_iterator(state.graphs.begin()), std::make_move_iterator(state.graphs.end()));
    typeCapturedValues(model);
    attachQuantization(model, state.nodes);
    return model;
}

Model readBareTensor(const wire::TensorRecord& record, const Source& file, const SkippedPayloads& skipped) {
    Model model;
    model.formatVersion = "tensor";
    Value value{.name = record.name(),
                .details = ValueDetails{.description = record.doc_string(), .metadata = annotationsOf(record)}};
    value.setTensor(TensorConverter(file, skipped, model.warnings).convert(record, Place::of(mainGraph, ValueId{0})));
    model.graphs.emplace_back().add(std::move(value));
    return model;
}

}  // namespace netloupe::onnx
