#include "core/model/meaning.h"

#include <filesystem>
#include <map>

#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/meaning_checks.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

template <class Enum>
std::string spelled(const std::vector<Enum>& members, std::span<const std::string_view> names, char separator) {
    std::string text;
    for (const Enum member : members) {
        if (!text.empty()) {
            text += separator;
        }
        text += names[static_cast<std::size_t>(member)];
    }
    return text;
}

/// Its steps and roles, then the axes of its stored weight and its layout where it has them, in the tables' words.
std::string meaningOf(const Graph& graph, const Node& node) {
    std::string text = spelled(stepsOf(node), kindNames(), '+') + '(' + spelled(rolesOf(node), roleNames(), ',') + ')';
    const ValueId weight = inputWithRole(node, InputRole::Weight);
    if (weight != noValue && graph[weight].type->shape) {
        const std::vector<WeightAxis> axes = weightAxesOf(node, graph[weight].type->shape->size());
        text += axes.empty() ? "" : ' ' + spelled(axes, weightAxisNames(), ',');
    }
    if (layoutOf(node) != DataLayout::Unknown) {
        text += ' ' + spelled(std::vector{layoutOf(node)}, layoutNames(), ',');
    }
    return text;
}

std::vector<std::string> meaningsIn(const ModelPtr& model) {
    std::vector<std::string> meanings;
    for (const Graph& graph : model->graphs) {
        for (const Node& node : graph.nodes) {
            meanings.push_back(meaningOf(graph, node));
        }
    }
    return meanings;
}

TEST(Meaning, TheFrameworksFixturesAgreeWithTheTables) {
    std::map<std::string, std::size_t> weightsChecked;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(fixturePath(""))) {
        const LoadResult model = loadModel(entry.path().string());
        if (entry.is_regular_file() && model) {
            const MeaningReport report = checkMeanings(**model);
            EXPECT_THAT(report.contradictions, testing::IsEmpty()) << entry.path();
            EXPECT_THAT(report.withoutAxes, testing::IsEmpty()) << entry.path();
            weightsChecked[(*model)->format] += report.weightsChecked;
        }
    }
    for (const char* format : {"onnx", "ort", "mnn", "megengine", "mslite", "tflite", "pytorch"}) {
        EXPECT_GT(weightsChecked[format], 0) << format;
    }
}

TEST(Meaning, AWeightInAnotherOrderIsAContradiction) {
    using namespace piece;
    const auto contradictionsWith = [](const std::string& weightSizes) {
        return checkMeanings(*onnxModel(input("x", "1,3,8,8") + weight("w", weightSizes) + node("Conv", "x,w", "y") +
                                        typed("output", "y", "1,5,7,7")))
            .contradictions;
    };
    EXPECT_THAT(contradictionsWith("5,3,2,2"), testing::IsEmpty());
    EXPECT_THAT(contradictionsWith("2,2,3,5"), testing::Contains(testing::HasSubstr("the weight's inputs")));
}

TEST(Meaning, EachFormatSaysTheSameOfItsLayers) {
    const std::string convolution = "convolution(data,weight,bias) out,in,kernel,kernel channels_first";
    const std::string batchNorm = "batch_norm(data,weight,bias,mean,variance) channels_first";
    const std::string linear = "matrix_product(data,weight,bias) out,in";
    const std::pair<const char*, std::vector<std::string>> expected[] = {
        {"tflite/float.tflite",
         {"convolution+relu6(data,weight,bias) out,kernel,kernel,in channels_last", "softmax(data)"}},
        {"mnn/layers.mnn",
         {"convolution+relu(data,weight,bias) out,in,kernel,kernel as_input",
          "transposed_convolution(data,weight,bias) in,out,kernel,kernel as_input", "layer_norm(data,weight,bias)",
          "add(data,operand)", "change_layout(data)"}},
        {"mslite/float.ms", {"convolution(data,weight) out,kernel,kernel,in channels_last", "transpose(data,axes)"}},
        {"ort/fused.ort", {"convolution+relu(data,weight) out,in,kernel,kernel channels_first"}},
        {"megengine/classifier_v2.mge",
         {"convolution(data,weight) out,in,kernel,kernel channels_first", batchNorm, "relu(data)", "reduce_mean(data)",
          "matrix_product(data,weight) out,in"}},
        {"megengine/quantised_v2.mge", {"quantize(data)", "add(data,operand)"}},
        {"megengine/classifier.tm", {convolution, batchNorm, "relu(data)", linear}},
        {"pytorch/layers.pt2", {convolution, batchNorm, "relu(data)", linear}},
        {"pytorch/recurrent.pt2",
         {"transposed_convolution(data,weight) in,out,kernel channels_first",
          "gru(data,state,weight,recurrent_weight,bias,bias) out,in"}},
    };
    for (const auto& [fixture, meanings] : expected) {
        EXPECT_THAT(meaningsIn(loaded(loadModel(fixturePath(fixture)))), testing::IsSupersetOf(meanings)) << fixture;
    }
}

TEST(Meaning, FollowsAttributesVersionsAndDomains) {
    using namespace piece;
    const std::string vendor = "domain: 'com.microsoft'";
    const ModelPtr model =
        onnxModel(input("x", "2,3") + weight("w", "3,3") + node("Gemm", "x,w", "a") +
                  node("Gemm", "x,w,w", "b", number("transB", 1)) + node("Resize", "x,,w", "c") +
                  node("FastGelu", "x", "d", vendor) + node("FastGelu", "x,w", "e", vendor) +
                  node("QLinearConcat", "w,w,x,w,w,x,w,w", "f", vendor) + node("Relu", "x", "g", "domain: 'mine'"));
    EXPECT_THAT(
        meaningsIn(model),
        testing::ElementsAre("matrix_product(data,weight) in,out", "matrix_product(data,weight,bias) out,in",
                             "resize(data,other,factors)", "gelu(data)", "add+gelu(data,operand)",
                             "concat(output_scale,output_zero_point,data,scale,zero_point,data,scale,zero_point)",
                             "unknown(other)"));
    const std::vector<Node>& nodes = model->graphs[0].nodes;
    EXPECT_TRUE(hasTrait(nodes[0], Trait::HasProducts));
    EXPECT_TRUE(hasTrait(nodes[4], Trait::Elementwise));
    EXPECT_TRUE(hasTrait(nodes[5], Trait::Quantized));
    EXPECT_FALSE(hasTrait(nodes[6], Trait::Activation));
}

TEST(Meaning, IsUnknownWhereAFunctionsCallerDecides) {
    const ModelPtr model = onnxModel("", R"(
        functions { name: "Dense" domain: "mine" input: ["a", "w"] output: "b" attribute: "flip"
            opset_import { version: 20 }
            node { op_type: "Gemm" input: ["a", "w"] output: "b"
                attribute { name: "transB" type: INT ref_attr_name: "flip" } } })");
    const Node& product = model->graphs.at(1).nodes.at(0);
    EXPECT_EQ(kindOf(product), OperatorKind::MatrixProduct);
    EXPECT_THAT(weightAxesOf(product, 2), testing::IsEmpty());
}

TEST(Meaning, APluginsRecordHasTheKindOfItsMode) {
    const std::string plugin =
        flatBytes("mnn_trt_plugin/mnn_trt_plugin", "{main_type: BroadCastInfo, main: {}, outputs: [{dim: [2]}]}");
    const std::string op =
        flatBytes("mnn/mnn", "{type: BinaryOp, main_type: BinaryOp, main: {opType: MUL}}", "netloupe.mnn.Op");
    const std::string sizes = littleEndian(op.size()) + littleEndian(plugin.size()) + littleEndian(std::uint64_t{0});
    EXPECT_THAT(meaningsIn(loaded(loadBytes("ptrt" + sizes + op + plugin))), testing::ElementsAre("multiply()"));
    EXPECT_THAT(meaningsIn(loaded(loadBytes(plugin, formatWithId("mnn-trt-plugin")))),
                testing::ElementsAre("unknown()"));
}

}  // namespace
}  // namespace netloupe::test
