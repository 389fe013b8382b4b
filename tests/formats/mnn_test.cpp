#include <algorithm>

#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

ModelPtr mnnModel(const std::string& operators, const std::string& more = {}) {
    return loaded(
        loadBytes(flatBytes("mnn/mnn", "{tensorName: ['a', 'b', 'c'], oplists: [" + operators + "]," + more + "}")));
}

std::string convolution(const std::string& fields, const std::string& type = "Convolution") {
    return "{name: 'conv', type: " + type +
           ", inputIndexes: [0], outputIndexes: [1], main_type: Convolution2D, main: {" + fields + "}}";
}

const Tensor& weightIn(const ModelPtr& model) {
    return *valueNamed(model->graphs[0], "conv/weight").tensor;
}

TEST(Mnn, DescribesOperatorsFromTheSchema) {
    const ModelPtr model = loaded(loadModel(fixturePath("mnn/layers.mnn")));
    const Graph& graph = model->graphs[0];
    const Node& depthwise = nodeOfType(graph, "ConvolutionDepthwise");
    EXPECT_EQ(depthwise.op->fusedActivation, "ReLU");
    EXPECT_EQ(attributeOf(*model, depthwise, "padMode"), "CAFFE");
    EXPECT_TRUE(std::ranges::find(depthwise.attributes, "strideX", &Attribute::name)->isDefault);
    EXPECT_FALSE(std::ranges::find(depthwise.attributes, "kernelX", &Attribute::name)->isDefault);
    EXPECT_EQ(portLabel(depthwise.op->inputPorts, 2), "bias");
    EXPECT_EQ(nodeOfType(graph, "BinaryOp").shownType(), "Add");
    EXPECT_EQ(typeText(*graph[graph.inputs.at(0)].type), "float32[1,4,5,5]");
    EXPECT_EQ(*findAttribute(model->metadata, "purpose")->as<std::string>(), "fixture");
}

TEST(Mnn, LinksSubgraphsToTheirOperators) {
    const ModelPtr model = loaded(loadModel(fixturePath("mnn/control_flow.mnn")));
    ASSERT_EQ(model->graphs.size(), 4);
    const Graph& body = (*model)[graphsIn(nodeOfType(model->graphs[0], "While").attributes).at(0)];
    EXPECT_THAT(namesOf(body, body.inputs), ElementsAre("step", "going", "carried"));
    EXPECT_EQ(model->graphs[0][body.parent->node].op->type, "While");
    EXPECT_EQ((*model)[graphsIn(nodeOfType(model->graphs[0], "If").attributes).at(1)].nodes.back().shownType(), "Cos");
}

TEST(Mnn, TakesShapesFromAStaticModel) {
    EXPECT_EQ(typeText(*valueNamed(loaded(loadModel(fixturePath("mnn/static.mnn")))->graphs[0], "y").type),
              "float32[1,4,1,64]");
}

TEST(Mnn, MakesANewValueForEachWriteInPlace) {
    const ModelPtr model =
        mnnModel(R"({type: Input, outputIndexes: [0]}, {type: ReLU, inputIndexes: [0], outputIndexes: [0]},
                                       {type: TanH, inputIndexes: [0], outputIndexes: [1]})");
    const Graph& graph = model->graphs[0];
    EXPECT_EQ(graph[graph.nodes[2].inputs[0]].producer, NodeId{1});
    EXPECT_EQ(graph[graph.nodes[1].inputs[0]].producer, NodeId{0});
    EXPECT_THAT(namesOf(graph, graph.outputs), ElementsAre("b"));
}

TEST(Mnn, NamesExtraOldAndUnknownOperators) {
    const std::string operators =
        R"({type: 92, outputIndexes: [0]}, {type: 9999, inputIndexes: [0], outputIndexes: [1]},
        {type: Extra, main_type: Extra, main: {type: 'Mine', attr: [{key: 'sizes', list: {i: [1, 2]}}, {key: 'zero'}]}})";
    const ModelPtr old = mnnModel(operators);
    EXPECT_EQ(old->graphs[0].nodes[0].op->type, "StringJoin");
    const ModelPtr recent = mnnModel(operators, "extraInfo: {version: '3.1.0'}");
    const std::vector<Node>& nodes = recent->graphs[0].nodes;
    EXPECT_EQ(nodes[0].op->type, "CastLike");
    EXPECT_EQ(nodes[1].op->type, "Operator 9999");
    EXPECT_EQ(nodes[1].inputs, nodes[0].outputs);
    EXPECT_EQ(nodes[2].shownType(), "Mine");
    EXPECT_EQ(attributeOf(*recent, nodes[2], "sizes"), "[1, 2]");
    EXPECT_THAT(warningCodes(*recent), ElementsAre("unknown-operator"));
}

TEST(Mnn, GivesStrippedWeightsTheirShape) {
    const ModelPtr model =
        mnnModel(convolution("common: {outputCount: 8, inputCount: 6, group: 2, kernelX: 3, kernelY: 5}"));
    EXPECT_THAT(weightIn(model).shape, ElementsAre(8, 3, 5, 3));
    EXPECT_EQ(weightIn(model).state, DataState::Missing);
}

TEST(Mnn, DecodesThePackingsThatTodaysConverterDoesNotWrite) {
    const auto decoded = [](const std::string& packing) {
        return allNumbers(
            weightIn(mnnModel(convolution("common: {outputCount: 2}, quanParameter: {" + packing + "}"))));
    };
    // Plain int8 with a minimum and a scale for each channel.
    EXPECT_THAT(decoded("type: 4, buffer: [-128, -126, 0, 2], alpha: [1, 0.5, -64, 0.5]"), ElementsAre(1, 2, 0, 1));
    // Shape 2 by 2; two entries at steps 1 and 2, of 2 bits each; the values -3 and 5; the indices 1 and 0.
    EXPECT_THAT(
        decoded("type: 2, quantScale: 1, alpha: [1, 2], buffer: [2, 2, 0, 2, 0, 2, 0, 0, 0, 2, 96, 2, 5, -3, -128]"),
        ElementsAre(0, 5, 0, -6));
    EXPECT_THAT(decoded("weightSize: 4, index: [3, 0], alpha: [7, 8]"), ElementsAre(8, 0, 0, 7));
    // The LLM exporter's codes are not shifted.
    EXPECT_THAT(decoded("type: 4, aMin: 1, readType: 2, quantScale: 1, buffer: [0, 2, 4, 6], alpha: [1, 0.5, 0, 2]"),
                ElementsAre(1, 2, 8, 12));
}

TEST(Mnn, OneBadWeightOrAMissingSideFileIsOnlyAWarning) {
    const ModelPtr cut = mnnModel("{type: Input, outputIndexes: [0]}," +
                                  convolution("common: {outputCount: 2}, quanParameter: {type: 1, buffer: [2, 2]}"));
    EXPECT_THAT(warningCodes(*cut), ElementsAre("unsupported-data"));
    const TemporaryFolder folder;
    const ModelPtr alone =
        loaded(loadModel(folder.write("external_int4.mnn", contentOf(fixturePath("mnn/external_int4.mnn")))));
    EXPECT_THAT(warningCodes(*alone), ElementsAre("missing-data-file"));
    EXPECT_THAT(valueNamed(alone->graphs[0], "y/weight").tensor->shape, ElementsAre(4, 64, 1, 1));
}

TEST(MnnTrtPlugin, ReadsABareBufferAndFindsRecordsInACache) {
    const std::string plugin = flatBytes("mnn_trt_plugin/mnn_trt_plugin",
                                         "{main_type: RasterInfo, main: {regions: [{size: [1, 2, 3]}], extra: Fill}, "
                                         "outputs: [{dim: [2, 3], bytes: 2}]}");
    const ModelPtr bare = loaded(loadBytes(plugin, formatWithId("mnn-trt-plugin")));
    EXPECT_EQ(attributeOf(*bare, nodeOfType(bare->graphs[0], "RasterInfo"), "extra"), "Fill");
    EXPECT_EQ(typeText(*bare->graphs[0].values.at(0).type), "float16[2,3]");

    const std::string op = flatBytes("mnn/mnn", "{type: Raster, name: 'copy'}", "netloupe.mnn.Op");
    const std::string record =
        littleEndian(op.size()) + littleEndian(plugin.size()) + littleEndian(std::uint64_t{0}) + op + plugin;
    const ModelPtr cache =
        loaded(loadBytes("ptrt..." + record + std::string((1 << 20) - 200, 'x') + record + record.substr(0, 40)));
    ASSERT_EQ(cache->graphs[0].nodes.size(), 2);
    EXPECT_EQ(cache->graphs[0].nodes[1].name, "copy");
    EXPECT_THAT(loadBytes("ptrt and nothing of MNN's").error().cause, testing::HasSubstr("TensorRT engine"));
}

}  // namespace
}  // namespace netloupe::test
