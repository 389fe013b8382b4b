#include "formats/coreml/model_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/coreml/features.h"
#include "formats/coreml/network_reader.h"
#include "formats/coreml/operators.h"
#include "formats/coreml/program_reader.h"
#include "formats/operators/describe_node.h"

namespace netloupe::coreml {
namespace {

bool hasGraph(const std::string& kind) {
    return kind.starts_with("neuralNetwork") || kind.starts_with("pipeline") || kind == "mlProgram";
}

void readGraph(GraphDraft& draft, const ProtoRecord& model, const Reading& reading);

ValueId defineFeature(GraphDraft& draft, const ProtoRecord& feature) {
    const ValueId value = draft.define(feature.text("name"), typeOfFeature(feature));
    describeFeature(draft.graph[value], feature);
    return value;
}

/// A whole model as one node.
void addStage(GraphDraft& draft, const ProtoRecord& model, const std::string& name, const Reading& reading) {
    const std::string kind = model.chosen("choice");
    Node node{.name = name, .op = Operator{.type = kind.empty() ? "unknown model" : kind}};
    for (const ProtoRecord& feature : model.record("description").records("input")) {
        node.inputs.push_back(draft.builder.use(feature.text("name")));
    }
    if (hasGraph(kind)) {
        GraphDraft inner(reading.model, name, GraphKind::Subgraph, &draft);
        readGraph(inner, model, reading);
        inner.finishWithin(node, "model");
    } else if (!kind.empty()) {
        node.attributes = model.record(kind).attributes();
    }
    for (const ProtoRecord& feature : model.record("description").records("output")) {
        node.outputs.push_back(defineFeature(draft, feature));
    }
    describeNode(node, networkOperators().find(kind));
    draft.builder.add(std::move(node));
}

void readGraph(GraphDraft& draft, const ProtoRecord& model, const Reading& reading) {
    const std::string kind = model.chosen("choice");
    const ProtoRecord description = model.record("description");
    if (kind.starts_with("neuralNetwork")) {
        readNetwork(draft, model.record(kind), description, reading);
        return;
    }
    if (kind == "mlProgram") {
        readProgram(draft, model.record(kind), description, reading);
        return;
    }
    for (const ProtoRecord& feature : description.records("input")) {
        draft.graph.inputs.push_back(defineFeature(draft, feature));
    }
    if (kind.starts_with("pipeline")) {
        const ProtoRecord pipeline = kind == "pipeline" ? model.record(kind) : model.record(kind).record("pipeline");
        const std::vector<std::string> names = pipeline.texts("names");
        for (const ProtoRecord& stage : pipeline.records("models")) {
            const std::size_t position = draft.graph.nodes.size();
            addStage(draft, stage, position < names.size() ? names[position] : "", reading);
        }
    } else {
        addStage(draft, model, "", reading);
    }
    for (const ProtoRecord& feature : description.records("output")) {
        draft.builder.addOutput(feature.text("name"));
    }
}

void readHeader(Model& model, const ProtoRecord& root) {
    const ProtoRecord description = root.record("description");
    const ProtoRecord notes = description.record("metadata");
    model.formatVersion = fmt::format("specification {}", root.integer("specificationVersion"));
    model.description = notes.text("shortDescription");
    model.properties.push_back({"model type", {root.chosen("choice")}});
    for (const auto& [owner, field] : {std::pair{&notes, "author"},
                                       {&notes, "license"},
                                       {&notes, "versionString"},
                                       {&description, "predictedFeatureName"},
                                       {&description, "predictedProbabilitiesName"}}) {
        if (owner->has(field)) {
            model.properties.push_back({field, {owner->text(field)}});
        }
    }
    for (const ProtoRecord& entry : notes.records("userDefined")) {
        model.metadata.push_back({entry.text("key"), {entry.text("value")}});
    }
    std::ranges::sort(model.metadata, {}, &Attribute::name);
    if (const auto* version = findAttributeAs<std::string>(model.metadata, "com.github.apple.coremltools.version")) {
        model.producer = "coremltools " + *version;
    }
}

}  // namespace

void readModel(const ProtoRecord& root, const Reading& reading) {
    readHeader(reading.model, root);
    GraphDraft draft(reading.model, {}, GraphKind::Entry);
    readGraph(draft, root, reading);
    draft.finish();
}

}  // namespace netloupe::coreml
