#include "formats/mnn/model_reader.h"

#include <algorithm>
#include <unordered_map>

#include "core/tensor/dequantize.h"
#include "formats/building/graph_builder.h"
#include "formats/building/graph_ends.h"
#include "formats/flat/flat_attributes.h"
#include "formats/flat/stored_fields.h"
#include "formats/mnn/data_types.h"
#include "formats/mnn/header_reader.h"
#include "formats/mnn/operator_reader.h"
#include "formats/mnn/schema.h"

namespace netloupe::mnn {
namespace {

/// The main graph and subgraphs keep the same things under different names.
struct GraphTables {
    FlatVector operators;
    FlatVector tensorNames;
    FlatVector descriptions;
};

Value describeValue(std::string name, const FlatTable* description, bool isStatic) {
    Value value{.name = std::move(name)};
    if (description == nullptr) {
        return value;
    }
    if (const FlatTable blob = description->table("blob")) {
        // In a static model, no sizes mean a scalar.
        if (blob.has("dims") || isStatic) {
            value.type = typeOfBlob(blob);
        } else if (blob.has("dataType")) {
            value.details.edit().metadata.push_back({"dataType", {EnumName{std::string(blob.memberName("dataType"))}}});
        }
        value.details.edit().metadata.push_back({"dataFormat", {EnumName{std::string(blob.memberName("dataFormat"))}}});
        addStoredFields(value.details, blob, {"dims", "dataType", "dataFormat"});
    }
    addStoredFields(value.details, *description, {"blob", "index", "regions", "quantInfo"});
    if (const FlatTable info = description->table("quantInfo")) {
        value.details.edit().quantization = std::make_shared<const Quantization>(
            linearQuantization({static_cast<float>(info.real("scale"))}, {static_cast<float>(info.real("zero"))}));
        value.details.edit().metadata.push_back({"quantInfo", {attributesOf(info)}});
    }
    AttributeList regions;
    for (const FlatTable& region : description->vector("regions").tables()) {
        regions.push_back({attributesOf(region)});
    }
    if (!regions.empty()) {
        value.details.edit().metadata.push_back({"regions", {std::move(regions)}});
    }
    return value;
}

/// `finish` gets the builder, to pick the graph's inputs and outputs.
void readGraph(FileState& state, GraphId id, const GraphTables& tables, const Progress& progress,
               const std::function<void(GraphBuilder&)>& finish) {
    Graph& graph = state.model[id];
    std::unordered_map<std::int64_t, FlatTable> descriptions;
    for (const FlatTable& description : tables.descriptions.tables()) {
        descriptions.emplace(description.integer("index"), description);
    }
    GraphBuilder builder(graph, id, [&](const ValueKey& key, const Place& /*place*/) {
        const std::int64_t number = std::get<std::int64_t>(key);
        const auto found = descriptions.find(number);
        return describeValue(tables.tensorNames.text(number), found == descriptions.end() ? nullptr : &found->second,
                             state.isStatic);
    });
    for (std::size_t index = 0; index < tables.operators.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(tables.operators.size()));
        const FlatTable op = tables.operators.table(index);
        op.spend(unsharedNodeSize + unsharedValueSize * op.vector("outputIndexes").size());
        const NodeId node =
            builder.startNode(op.vector("inputIndexes").integers(), op.vector("outputIndexes").integers());
        readOperator(state, op, Place::of(id, node));
        builder.finishNode(node);
        if (graph[node].op->type == "Input" && graph[node].soleOutput() != noValue) {
            graph.inputs.push_back(graph[node].outputs[0]);
        }
    }
    finish(builder);
}

void findOutputs(Graph& graph, const std::vector<std::string>& names) {
    std::unordered_map<std::string_view, ValueId> latest;
    for (std::size_t index = 0; !names.empty() && index < graph.values.size(); ++index) {
        latest[graph.values[index].name] = idAt<ValueId>(index);
    }
    for (const std::string& name : names) {
        if (const auto found = latest.find(name); found != latest.end()) {
            graph.outputs.push_back(found->second);
        }
    }
    if (graph.outputs.empty()) {
        graph.outputs = unusedResults(graph);
    }
}

void readSubgraph(FileState& state, GraphId id, const FlatTable& stored, const Progress& progress) {
    Graph& graph = state.model[id];
    readGraph(state, id, {stored.vector("nodes"), stored.vector("tensors"), stored.vector("extraTensorDescribe")},
              progress, [&](GraphBuilder& builder) {
                  // Callers pass their values in this order, which need not be that of the Input operators.
                  if (!stored.vector("inputs").empty()) {
                      graph.inputs.clear();
                  }
                  std::ranges::for_each(stored.vector("inputs").integers(),
                                        [&](std::int64_t number) { builder.addInput(number); });
                  std::ranges::for_each(stored.vector("outputs").integers(),
                                        [&](std::int64_t number) { builder.addOutput(number); });
              });
}

}  // namespace

Model readModel(const ByteRange& file, const Progress& progress) {
    FlatBuffer buffer(file);
    const FlatTable net = buffer.root(schema().root());
    if (!net.has("oplists") || !net.has("tensorName")) {
        throw FormatError(net.offset(), "it has no list of operators and tensors");
    }
    Model model;
    FileState state{model, *file.source()};
    readHeader(state, net);
    state.subgraphTables = net.vector("subgraphs").tables();
    const std::vector<FlatTable>& subgraphs = state.subgraphTables;
    model.graphs.resize(1);
    for (const FlatTable& subgraph : subgraphs) {
        state.subgraphs.emplace(subgraph.text("name"), idAt<GraphId>(model.graphs.size()));
        model.graphs.push_back({.name = subgraph.text("name"), .kind = GraphKind::Subgraph, .parent = Place()});
    }
    readGraph(state, mainGraph, {net.vector("oplists"), net.vector("tensorName"), net.vector("extraTensorDescribe")},
              progress, [&](GraphBuilder&) { findOutputs(model[mainGraph], net.vector("outputName").texts()); });
    for (std::size_t index = 0; index < subgraphs.size(); ++index) {
        readSubgraph(state, idAt<GraphId>(index + 1), subgraphs[index], progress);
    }
    return model;
}

}  // namespace netloupe::mnn
