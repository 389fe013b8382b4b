#include "formats/tensorflow/saved_graphs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/meaning.h"
#include "formats/tensorflow/graph_reader.h"
#include "formats/tensorflow/schema.h"
#include "formats/tensorflow/tensors.h"
#include "formats/tensorflow/variables.h"
#include "formats/weights/web_weights.h"

namespace netloupe::tensorflow {
namespace {

std::map<std::string, ProtoRecord> entriesByKey(const ProtoRecord& record, const std::string& field) {
    std::map<std::string, ProtoRecord> entries;
    for (const ProtoRecord& entry : record.records(field)) {
        entries.emplace(entry.text("key"), entry.record("value"));
    }
    return entries;
}

Attributes describeEndpoints(const ProtoRecord& signature, const std::string& field) {
    Attributes ends;
    for (const auto& [key, end] : entriesByKey(signature, field)) {
        const ValueType type{dtypeNumbered(end.integer("dtype")), shapeIn(end.record("tensor_shape"))};
        ends.push_back({key, {end.text("name") + "  " + typeText(type)}});
    }
    return ends;
}

void addOutputsOf(const ProtoRecord& signature, std::vector<std::string>& outputs) {
    for (const auto& entry : entriesByKey(signature, "outputs")) {
        const std::string name = entry.second.text("name");
        if (!name.empty() && std::ranges::count(outputs, name) == 0) {
            outputs.push_back(name);
        }
    }
}

/// The function that computes the first output, if one does.
std::optional<GraphId> servingFunctionOf(const Graph& graph) {
    for (const Node& node : graph.nodes) {
        if (!graph.outputs.empty() && std::ranges::count(node.outputs, graph.outputs[0]) > 0 &&
            kindOf(node) == OperatorKind::Call) {
            const auto* callee = findAttributeAs<GraphId>(node.attributes, "f");
            return callee != nullptr ? std::optional(*callee) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

void readMetaGraph(Model& model, const ProtoRecord& meta, const Checkpoint& checkpoint, const Progress& progress) {
    std::map<std::string, ProtoRecord> signatures = entriesByKey(meta, "signature_def");
    std::erase_if(signatures, [](const auto& entry) { return entry.first.starts_with("__saved_model"); });
    std::vector<std::string> outputs;
    if (const auto usual = signatures.find("serving_default"); usual != signatures.end()) {
        addOutputsOf(usual->second, outputs);
    }
    Attributes described;
    for (const auto& [name, signature] : signatures) {
        addOutputsOf(signature, outputs);
        described.push_back({name,
                             {Attributes{{"inputs", {describeEndpoints(signature, "inputs")}},
                                         {"outputs", {describeEndpoints(signature, "outputs")}}}}});
    }

    const GraphId id = readGraph(model, meta.record("graph_def"), outputs, progress);
    const ProtoRecord origin = meta.record("meta_info_def");
    model[id].name = fmt::format("{}", fmt::join(origin.texts("tags"), ", "));
    if (!described.empty()) {
        (id == mainGraph ? model.properties : model[id].metadata).push_back({"signatures", {std::move(described)}});
    }
    attachVariables(model, id, checkpoint, meta.record("object_graph_def"));
    if (id == mainGraph) {
        model.producer = origin.has("tensorflow_version") ? "TensorFlow " + origin.text("tensorflow_version") : "";
        model.startGraph = servingFunctionOf(model[id]).value_or(mainGraph);
    }
}

Model readWebModel(const ByteRange& file, const Progress& progress) {
    const ProtoFile parsed(schema(), "WebModel", file, progress, ProtoFile::Syntax::Json);
    Model model{.formatVersion = "TensorFlow.js graph model", .producer = parsed.root().text("convertedBy")};
    std::vector<std::string> outputs;
    addOutputsOf(parsed.root().record("signature"), outputs);
    readGraph(model, parsed.root().record("modelTopology"), outputs, progress);

    std::map<std::string, Value> weights;
    readJson(file, [&](const JsonValue& json) {
        for (Value& weight : readWebWeights(memberOf(json, "weightsManifest"), ModelFolder(file))) {
            weights[weight.name] = weight;
        }
    });
    for (Graph& graph : model.graphs) {
        for (Value& value : graph.values) {
            if (const auto weight = weights.find(value.name); value.tensor && weight != weights.end()) {
                value = weight->second;
            } else if (value.tensor && value.tensor->storedBytes == 0 && value.tensor->elementCount() > 0) {
                // Its record lists no elements, which would otherwise read as zeros.
                Tensor absent{.dtype = value.tensor->dtype, .shape = value.tensor->shape};
                absent.setProblem(DataState::Missing, "the manifest of weights does not list it");
                value.setTensor(std::make_shared<const Tensor>(std::move(absent)));
            }
        }
    }
    return model;
}

}  // namespace netloupe::tensorflow
