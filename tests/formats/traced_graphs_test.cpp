#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/tensor/value_text.h"
#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ModelPtr fixtureModel(const std::string& name) {
    return loaded(loadModel(fixturePath(name)));
}

/// Expects that all of them are counted, without a warning.
std::uint64_t allMacsOf(const ModelPtr& model, const InputSizes& sizes = {}) {
    checkSizes(*model, sizes);
    const FindingsPtr findings = analyse(model, sizes);
    const Cost total = totalOf(findings->costs[0]);
    EXPECT_EQ(total.withoutMacs, 0);
    EXPECT_THAT(findings->warnings(), testing::IsEmpty());
    return total.macs;
}

std::string outputTypeOf(const ModelPtr& model, const InputSizes& sizes = {}, std::size_t position = 0) {
    const FindingsPtr findings = analyse(model, sizes);
    EXPECT_THAT(findings->warnings(), testing::IsEmpty());
    const Graph& graph = model->graphs[0];
    return typeText(findings->shapes->typeOf(graph[graph.outputs.at(position)]));
}

/// A dump of one operator, whose two inputs are fed.
ModelPtr dumpOf(const std::string& dtype, const std::string& first, const std::string& second, const std::string& op) {
    const auto fed = [&](const std::string& shape, int number) {
        return fmt::format(
            "{{type: 'Host2DeviceCopy', outputs: [{}], tensors: [{{shape: [{}], dtype: {{type: {}}}}}]}}", number,
            shape, dtype);
    };
    const std::string buffer = flatBytes(
        "megengine/megengine_v2",
        fmt::format("{{oprs: [{}, {}, {{inputs: [0, 1], outputs: [2], {}}}], output_vars_idx: [{{compact_id: 2}}]}}",
                    fed(first, 0), fed(second, 1), op));
    return loaded(loadBytes(littleEndian(static_cast<std::uint32_t>(buffer.size())) + buffer));
}

TEST(MegEngineGraphs, AConvolutionDoesTheSameWorkInEveryLayout) {
    const std::array<std::string, 4> cases[] = {
        {"NHWC", "2, 7, 9, 32", "64, 2, 3, 32", "int32[2,6,7,64]"},
        {"NCHW4", "2, 8, 7, 9, 4", "64, 8, 2, 3, 4", "int32[2,16,6,7,4]"},
        {"NCHW88", "2, 4, 7, 9, 8", "8, 4, 2, 3, 8, 8", "int32[2,8,6,7,8]"},
        {"CHWN4", "8, 7, 9, 2, 4", "8, 2, 3, 64, 4", "int32[16,6,7,2,4]"},
        {"NCHW4_NCHW32", "2, 8, 7, 9, 4", "64, 8, 2, 3, 4", "int32[2,2,6,7,32]"}};
    for (const auto& [layout, image, filter, result] : cases) {
        const ModelPtr model = dumpOf("Int8", image, filter,
                                      "type: 'Convolution', param_type: Convolution, param: {format: " + layout + "}");
        EXPECT_EQ(outputTypeOf(model), result);
        EXPECT_EQ(allMacsOf(model), 2 * 64 * 6 * 7 * (32 * 2 * 3)) << layout;
    }
}

TEST(MegEngineGraphs, AnOptimisedDumpKeepsItsDtypeAndWorkAndNamesItsOptions) {
    const ModelPtr model = fixtureModel("megengine_layers/nchw44.mge");
    EXPECT_EQ(allMacsOf(model), 64 * 9 + 16 * 4);
    EXPECT_EQ(outputTypeOf(model), "float32[1,3,2]");
    const std::string metadata = attributeText(*model, {model->metadata}, 100);
    EXPECT_THAT(metadata, HasSubstr("user_info: {epoch: 3}"));
    EXPECT_THAT(metadata, HasSubstr("optimizations: [fuse_grain, NCHW44]"));
}

TEST(MegEngineGraphs, TheBoundsOfASliceHaveTheirOwnNames) {
    const auto portsOf = [](const Node& node) {
        std::vector<std::string> names;
        for (const Port& port : node.op->inputPorts) {
            names.push_back(port.name);
        }
        return names;
    };
    const ModelPtr several = fixtureModel("megengine_layers/nchw44.mge");
    EXPECT_THAT(portsOf(several->graphs[0].nodes.back()),
                testing::UnorderedElementsAre("x", "begin on axis 1", "index on axis 2", "end on axis 3"));
    const ModelPtr one = fixtureModel("megengine/classifier_v2.mge");
    EXPECT_THAT(portsOf(nodeOfType(one->graphs[0], "Subtensor")), ElementsAre("x", "begin"));
}

TEST(MegEngineGraphs, ARetiredOperatorShowsItsParametersAndVersion) {
    const ModelPtr model =
        dumpOf("Int8", "1", "1", "type: 'FpgaConv', opr_version: 2, param_type: FpgaConv, param: {thres0: 7}");
    const Node& node = model->graphs[0].nodes.back();
    EXPECT_EQ(attributeOf(*model, node, "thres0"), "7");
    EXPECT_EQ(integerAttribute(node.details->metadata, "opr_version", 0), 2);
}

TEST(MegEngineGraphs, ATracedModuleThatIsCalledAtTwoSizesCountsEach) {
    for (const char* name : {"megengine_layers/pyramid.tm", "megengine_layers/flat_pyramid.tm"}) {
        EXPECT_EQ(allMacsOf(fixtureModel(name)), (16 + 4) * (4 + 1)) << name;
        EXPECT_EQ(allMacsOf(fixtureModel(name), {.inputs = {{"x", shapeOf(std::vector<std::int64_t>{1, 4, 8, 8})}}}),
                  (64 + 16) * (4 + 1))
            << name;
    }
}

TEST(ExportedPrograms, SizesFollowFromThoseOfTheInputs) {
    const ModelPtr model = fixtureModel("pytorch_exported/cache.pt2");
    const auto sized = [](std::int64_t length) { return shapeOf(std::vector<std::int64_t>{2, length, 4}); };
    const InputSizes sizes{.inputs = {{"query", sized(5)}, {"past", sized(8)}}};
    EXPECT_EQ(allMacsOf(model, sizes), 2 * 5 * 13 * (4 + 4));
    EXPECT_EQ(outputTypeOf(model, sizes, 1), "float32[2,5,4]");
}

TEST(ExportedPrograms, TheirExpressionsAlsoHoldAfterConversion) {
    const ModelPtr model = onnxModel(R"(
        input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_param: "2*n" } } } } }
        output { name: "y" type { tensor_type { elem_type: 1 shape { dim { dim_param: "n + 1" } } } } }
        )" + piece::node("Odd", "x", "y"));
    const InputSizes sizes{.symbols = {{"n", 4}}};
    checkSizes(*model, sizes);
    EXPECT_EQ(outputTypeOf(model, sizes), "float32[5]");
}

TEST(ExportedPrograms, CountProductsWithinGraphsButNotThoseOfCustomOperators) {
    const Cost total = totalOf(analyse(fixtureModel("pytorch_exported/products.pt2"))->costs[0]);
    EXPECT_EQ(total.macs, 3 * 3 * 4 + 3 * 3 * 3 + 3 * 3);
    EXPECT_EQ(total.withoutMacs, 1);
}

TEST(ExportedPrograms, AWeightOfASubclassIsNoInput) {
    for (const char* name : {"pytorch_exported/torchao.pt2", "pytorch_exported/subclass.pt2"}) {
        const ModelPtr model = fixtureModel(name);
        EXPECT_THAT(namesOf(model->graphs[0], model->graphs[0].inputs), ElementsAre("input")) << name;
    }
}

/// One operator. It reads the fed tensor and then lists of integers, which are given with their shapes.
ModelPtr liteModelOf(const std::string& type, const std::string& fedShape,
                     const std::vector<std::pair<std::string, std::vector<std::int32_t>>>& lists,
                     const std::string& options = {}) {
    std::string tensors = "{}, {shape: [" + fedShape + "]}";
    std::string buffers = "{}";
    std::string inputs = "1";
    for (std::size_t i = 0; i < lists.size(); ++i) {
        std::string bytes;
        for (const std::int32_t number : lists[i].second) {
            bytes += littleEndian(number);
        }
        tensors += fmt::format(", {{type: INT32, shape: [{}], has_rank: true, buffer: {}}}", lists[i].first, i + 1);
        buffers += ", {data: [" + byteList(bytes) + "]}";
        inputs += fmt::format(", {}", i + 2);
    }
    const std::string json = fmt::format(
        "{{operator_codes: [{{builtin_code: {}}}], buffers: [{}], subgraphs: [{{tensors: [{}], inputs: [1], outputs: "
        "[0], operators: [{{inputs: [{}], outputs: [0], {}}}]}}]}}",
        type, buffers, tensors, inputs, options);
    return loaded(loadBytes(flatBytes("tflite/tflite", json), formatWithId("tflite")));
}

TEST(TfliteGraphs, AReshapeTakesZeroAsASizeAndOnlyAVectorAsAShape) {
    const auto listing = [](const std::string& sizes) {
        return "builtin_options_type: ReshapeOptions, builtin_options: {new_shape: [" + sizes + "]}";
    };
    EXPECT_EQ(outputTypeOf(liteModelOf("RESHAPE", "3, 0", {{"2", {0, 5}}})), "float32[0,5]");
    EXPECT_EQ(outputTypeOf(liteModelOf("RESHAPE", "6", {{"", {7}}}, listing("2, 3"))), "float32[2,3]");
    EXPECT_EQ(outputTypeOf(liteModelOf("RESHAPE", "1", {}, listing("0"))),
              typeText({ElementType::Float32, Shape(), {}}));
}

TEST(TfliteGraphs, ABackwardSliceThatStartsBeforeTheFirstElementIsEmpty) {
    const std::string options = "builtin_options_type: StridedSliceOptions, builtin_options: {end_mask: 1}";
    EXPECT_EQ(outputTypeOf(liteModelOf("STRIDED_SLICE", "4", {{"1", {-7}}, {"1", {0}}, {"1", {-1}}}, options)),
              "float32[0]");
}

TEST(TfliteGraphs, AGatherSharesItsBatchAxes) {
    const std::string options = "builtin_options_type: GatherOptions, builtin_options: {axis: 1, batch_dims: 1}";
    EXPECT_EQ(outputTypeOf(liteModelOf("GATHER", "2, 4, 6", {{"2, 1", {0, 1}}}, options)), "float32[2,1,6]");
}

TEST(TfliteGraphs, TheStateOfARecurrentLayerIsNoWeight) {
    const std::string json = R"({operator_codes: [{builtin_code: UNIDIRECTIONAL_SEQUENCE_RNN}], subgraphs: [{
        tensors: [{shape: [2, 3, 5]}, {shape: [6, 5]}, {shape: [6, 6]}, {shape: [6]}, {shape: [2, 6], is_variable: true}, {}],
        inputs: [0, 1, 2, 3], outputs: [5], operators: [{inputs: [0, 1, 2, 3, 4], outputs: [5]}]}]})";
    EXPECT_EQ(allMacsOf(loaded(loadBytes(flatBytes("tflite/tflite", json), formatWithId("tflite")))),
              2 * 3 * (30 + 36));
}

}  // namespace

}  // namespace netloupe::test
