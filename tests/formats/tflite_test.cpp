#include <flatbuffers/flexbuffers.h>
#include <fmt/format.h>

#include "core/tensor/value_text.h"
#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

ModelPtr tfliteModel(const std::string& json, const std::string& appended = {}) {
    return loaded(loadBytes(flatBytes("tflite/tflite", json) + appended, formatWithId("tflite")));
}

TEST(Tflite, TakesTheLargerOpcodeAndKeepsTensorsOfOneNameApart) {
    const ModelPtr model = tfliteModel(
        R"({operator_codes: [{deprecated_builtin_code: 19}, {deprecated_builtin_code: 127, builtin_code: GELU}],
        subgraphs: [{tensors: [{name: "t"}, {name: "t"}, {name: "t"}], inputs: [0], outputs: [2],
        operators: [{inputs: [0], outputs: [1]}, {opcode_index: 1, inputs: [1, -1], outputs: [2]}]}]})");
    const Graph& graph = model->graphs[0];
    EXPECT_EQ(graph.nodes.at(0).op->type, "RELU");
    EXPECT_EQ(graph.nodes.at(1).op->type, "GELU");
    EXPECT_THAT(graph.nodes[1].inputs, ElementsAre(graph.nodes[0].outputs[0], noValue));
    EXPECT_NE(graph.nodes[0].inputs, graph.nodes[0].outputs);
}

TEST(Tflite, ReadsCustomOptionsAsFlexBuffers) {
    flexbuffers::Builder options;
    options.Map([&] {
        options.Int("classes", 90);
        options.String("mode", "fast");
    });
    options.Finish();
    const ModelPtr model =
        tfliteModel(fmt::format(R"({{operator_codes: [{{builtin_code: CUSTOM, custom_code: "Detect"}}],
        subgraphs: [{{operators: [{{custom_options: [{}]}}]}}]}})",
                                byteList({options.GetBuffer().begin(), options.GetBuffer().end()})));
    const Node& node = model->graphs[0].nodes.at(0);
    EXPECT_EQ(node.shownType(), "Detect");
    EXPECT_EQ(attributeOf(*model, node, "classes"), "90");
    EXPECT_EQ(attributeOf(*model, node, "mode"), "fast");
}

TEST(Tflite, AShortBufferSpoilsOnlyItsTensor) {
    const ModelPtr model = tfliteModel(R"({buffers: [{}, {data: [1, 2]}], operator_codes: [{}], subgraphs: [{
        tensors: [{name: "short", shape: [3], type: UINT8, buffer: 1}, {name: "whole", shape: [2], type: UINT8, buffer: 1}],
        operators: [{inputs: [0, 1]}]}]})");
    EXPECT_THAT(warningCodes(*model), ElementsAre("missing-data"));
    EXPECT_THAT(allNumbers(*valueNamed(model->graphs[0], "whole").tensor), ElementsAre(1, 2));
}

TEST(Tflite, ListsTheFilesOfAnAppendedZip) {
    const ModelPtr model = loaded(
        loadBytes(contentOf(fixturePath("tflite/float.tflite")) + contentOf(fixturePath("packed/no_model.zip"))));
    EXPECT_THAT(attributeText(*model, {model->properties}, 100) + attributeText(*model, {model->metadata}, 100),
                testing::HasSubstr("expectations.py"));
}

TEST(ControlFlow, SubgraphsBelongToTheirOperatorsInEachFormat) {
    for (const auto& [file, type] : {std::pair("tflite/control_flow.tflite", "WHILE"),
                                     {"ort/branches.ort", "If"},
                                     {"pytorch/branches.pt2", "cond"}}) {
        const ModelPtr model = loaded(loadModel(fixturePath(file)));
        const auto holder = std::ranges::find_if(
            model->graphs[0].nodes, [wanted = type](const Node& node) { return node.op->type.ends_with(wanted); });
        ASSERT_NE(holder, model->graphs[0].nodes.end()) << file;
        const std::vector<GraphId> graphs = graphsIn(holder->attributes);
        ASSERT_EQ(graphs.size(), 2) << file;
        EXPECT_FALSE((*model)[graphs[1]].nodes.empty()) << file;
        EXPECT_EQ((*model)[graphs[1]].parent,
                  Place::of(mainGraph, idAt<NodeId>(holder - model->graphs[0].nodes.begin())))
            << file;
    }
}

}  // namespace
}  // namespace netloupe::test
