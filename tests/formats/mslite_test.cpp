#include "core/tensor/dequantize.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ModelPtr msliteModel(const std::string& fields) {
    return loaded(loadBytes(flatBytes("mslite/mslite", '{' + fields + '}')));
}

Value storedValue(const std::string& fields) {
    return msliteModel("allTensors: [{" + fields + "}]")->graphs[0].values.at(0);
}

TEST(MsLite, FollowsCallsBetweenSubgraphs) {
    const ModelPtr model = msliteModel(R"(
        allTensors: [{name: 'x'}, {name: 'bound'}, {name: 'y'}, {name: 'inner'}, {name: 'sum'}],
        nodes: [{primitive: {value_type: PartialFusion, value: {sub_graph_index: 1}}, inputIndex: [0], outputIndex: [1]},
                {primitive: {value_type: Call, value: {}}, inputIndex: [1], outputIndex: [2]},
                {primitive: {value_type: AddFusion, value: {activation_type: RELU6}}, inputIndex: [3, 0], outputIndex: [4]}],
        subGraph: [{inputIndices: [0], outputIndices: [2], nodeIndices: [0, 1]},
                   {name: 'body', inputIndices: [3], outputIndices: [4], nodeIndices: [2]}])");
    EXPECT_EQ(model->graphs[0].nodes.at(0).details->calls, GraphId{1});
    const Graph& body = model->graphs.at(1);
    EXPECT_EQ(body.nodes.at(0).shownType(), "Add");
    EXPECT_EQ(body.nodes[0].op->fusedActivation, "ReLU6");
    EXPECT_EQ(valueNamed(body, "x").details->outer, Place::of(mainGraph, ValueId{0}));
    EXPECT_THAT(model->warnings, testing::IsEmpty());
}

TEST(MsLite, TheModelsOutputsComeFromTheLastCall) {
    const ModelPtr model = msliteModel(R"(
        allTensors: [{name: 'x'}, {name: 'bound'}, {name: 'placeholder'}, {name: 'inner'}, {name: 'y'}, {name: 'z'}],
        inputIndex: [0], outputIndex: [4, 5],
        nodes: [{primitive: {value_type: PartialFusion, value: {sub_graph_index: 1}}, inputIndex: [0], outputIndex: [1]},
                {primitive: {value_type: Call, value: {}}, inputIndex: [1], outputIndex: [2]},
                {primitive: {value_type: Split, value: {}}, inputIndex: [3], outputIndex: [4, 5]}],
        subGraph: [{inputIndices: [0], outputIndices: [2], nodeIndices: [0, 1]},
                   {inputIndices: [3], outputIndices: [4, 5], nodeIndices: [2]}])");
    const Graph& graph = model->graphs[0];
    EXPECT_THAT(namesOf(graph, graph.outputs), ElementsAre("y", "z"));
    EXPECT_EQ(graph[graph.outputs.at(1)].producer, NodeId{1});
}

TEST(MsLite, ShowsQuantParamsFieldByField) {
    const Value value = storedValue(R"(dataType: 32, dims: [2], data: [1, 2],
        quantParams: [{scale: 2, min: -3, max: 5}, {scale: 4, min: -3, max: 7}])");
    const Attributes& fields = *findAttributeAs<Attributes>(value.details->metadata, "quantParams");
    ASSERT_EQ(fields.size(), 2);
    EXPECT_EQ(*findAttributeAs<double>(fields, "min"), -3);
    EXPECT_EQ(*findAttributeAs<AttributeList>(fields, "max")->at(1).as<double>(), 7);
}

TEST(MsLite, NamesThePortsOfEachForm) {
    const auto portOf = [](const std::string& type, const std::string& inputs, std::size_t position) {
        const ModelPtr model = msliteModel("allTensors: [{}], nodes: [{primitive: {value_type: " + type +
                                           ", value: {}}, inputIndex: [" + inputs + "]}]");
        return portLabel(model->graphs[0].nodes.at(0).op->inputPorts, position);
    };
    EXPECT_EQ(portOf("StridedSlice", "0, 0, 0, 0", 3), "strides");
    EXPECT_EQ(portOf("StridedSlice", "0, 0, 0, 0, 0", 3), "axes");
    EXPECT_EQ(portOf("LSTM", "0, 0, 0, 0", 1), "hidden");
}

TEST(MsLite, NamesCustomAndRenumberedOperators) {
    const std::string nodes = R"(nodes: [{primitive: {value_type: SwitchLayer, value: {}}},
        {primitive: {value_type: Custom, value: {type: 'Mine', attr: [{name: 'mode', data: [111, 110]}]}}}])";
    EXPECT_EQ(msliteModel(nodes + ", version: 'MindSpore Lite 1.2.0'")->graphs[0].nodes[0].op->type, "Merge");
    const ModelPtr model = msliteModel(nodes + ", version: 'MindSpore Lite 2.1.0'");
    EXPECT_EQ(model->graphs[0].nodes[0].op->type, "SwitchLayer");
    EXPECT_EQ(model->graphs[0].nodes[1].shownType(), "Mine");
    EXPECT_EQ(attributeOf(*model, model->graphs[0].nodes[1], "mode"), "on");
}

TEST(MsLite, DecodesHuffmanCodesClustersAndStrings) {
    // The bits 0, 10, 0 and then 11, which ends the data.
    const Value huffman = storedValue("dataType: 32, dims: [3], enableHuffmanCode: true, data: [" +
                                      byteList("-5 7 128 #0 10 11 #\x4C") + "]");
    EXPECT_THAT(allNumbers(*huffman.tensor), ElementsAre(-5, 7, -5));
    const Value clustered = storedValue("dataType: 32, dims: [2], data: [129, 128], quantClusters: [0.25, 4]");
    EXPECT_THAT(allNumbers(*dequantized(clustered.tensor, *clustered.details->quantization)), ElementsAre(4, 0.25));
    const Value strings =
        storedValue("dataType: 12, dims: [14], data: [1, 0, 0, 0, 12, 0, 0, 0, 14, 0, 0, 0, 104, 105]");
    EXPECT_THAT(leadingScalars(*strings.tensor, 9), ElementsAre(Scalar("hi")));
}

TEST(MsLite, ReadsExternalData) {
    const TemporaryFolder folder;
    folder.write("m.msw", std::string(4096, 0) + littleEndian(1.5F));
    const std::string file = flatBytes(
        "mslite/mslite",
        "{allTensors: [{dataType: 43, dims: [1], externalData: [{location: 'm.msw', offset: 4096, length: 4}]}]}");
    EXPECT_THAT(allNumbers(*loaded(loadModel(folder.write("m.ms", file)))->graphs[0].values.at(0).tensor),
                ElementsAre(1.5));
}

TEST(MsLite, NamesRetiredAndEncryptedVariants) {
    std::string file = flatBytes(
        "mslite/mslite",
        "{version: 'MindSpore Lite 1.0.0', nodes: [{primitive: {value_type: Abs, value: {}}}], allTensors: [{}]}");
    // The early schema numbers its operators otherwise.
    for (const std::string& identifier : {std::string("MSL1"), std::string(4, '\0')}) {
        const ModelPtr early = loaded(loadBytes(file.replace(4, 4, identifier)));
        EXPECT_THAT(early->warnings, testing::IsEmpty());
        EXPECT_EQ(early->graphs[0].nodes.at(0).op->type, "Concat");
    }
    EXPECT_THAT(loadBytes(littleEndian(0x7F3A5ED8) + "secret").error().cause, HasSubstr("encrypted"));
}

}  // namespace
}  // namespace netloupe::test
