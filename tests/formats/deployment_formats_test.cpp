#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/deployment/learned_parameters.h"
#include "core/layers/detail.h"
#include "tests/support/fixture_figures.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

struct FilePair {
    std::string graph;
    std::string weights;
    /// How a comment starts and ends; empty for a file that is no text.
    std::array<std::string, 2> comment;
};

const std::vector<FilePair> filePairs{{"ncnn/float.ncnn.param", "ncnn/float.ncnn.bin", {"# ", ""}},
                                      {"ncnn/float.pnnx.param", "ncnn/float.pnnx.bin", {"# ", ""}},
                                      {"openvino/float.xml", "openvino/float.bin", {"<!-- ", " -->"}},
                                      {"caffe/network.prototxt", "caffe/network.caffemodel", {"# ", ""}},
                                      {"darknet/network.cfg", "darknet/network.weights", {"# ", ""}},
                                      {"paddle/older.pdmodel", "paddle/older.pdiparams", {}},
                                      {"paddle/newer.json", "paddle/newer.pdiparams", {}}};

/// Each node's type, with the state and shape of the tensors that it takes.
std::string outlineOf(const Model& model) {
    std::string outline;
    for (const Node& node : model[mainGraph].nodes) {
        outline += node.op->type + ' ';
        for (const ValueId input : node.inputs) {
            if (const TensorPtr tensor = input != noValue ? model[mainGraph][input].tensor : nullptr) {
                outline += testing::PrintToString(std::pair(tensor->state == DataState::Present, tensor->shape));
            }
        }
    }
    return outline;
}

TEST(DeploymentFormats, EitherFileOfAPairOpensTheModel) {
    for (const FilePair& pair : filePairs) {
        const std::string outline = outlineOf(*loaded(loadModel(fixturePath(pair.graph))));
        EXPECT_THAT(outline, testing::AllOf(testing::HasSubstr("true"), testing::Not(testing::HasSubstr("false"))));
        // A .caffemodel has the graph that it was trained in.
        EXPECT_EQ(outlineOf(*loaded(loadModel(fixturePath(pair.weights)))) == outline,
                  !pair.weights.ends_with(".caffemodel"))
            << pair.weights;
    }
}

TEST(DeploymentFormats, WithoutItsWeightsAGraphStillShows) {
    for (const FilePair& pair : filePairs) {
        const TemporaryFolder folder;
        const ModelPtr model = loaded(loadModel(folder.write(pair.graph, contentOf(fixturePath(pair.graph)))));
        EXPECT_EQ(model->graphs[0].nodes.size(), loaded(loadModel(fixturePath(pair.graph)))->graphs[0].nodes.size());
        EXPECT_THAT(warningCodes(*model), testing::Each("missing-data-file")) << pair.graph;
    }
}

TEST(DeploymentFormats, TextOpensAsPeopleSaveIt) {
    for (const FilePair& pair : filePairs) {
        if (pair.comment[0].empty()) {
            continue;
        }
        std::string text = contentOf(fixturePath(pair.graph));
        text.insert(text.find('\n') + 1, pair.comment[0] + "by hand" + pair.comment[1] + "\n\n");
        RE2::GlobalReplace(&text, "\n *", " \r\n\t");
        const TemporaryFolder folder;
        folder.write(pair.weights, contentOf(fixturePath(pair.weights)));
        const ModelPtr model = loaded(loadModel(folder.write(pair.graph, "\xEF\xBB\xBF" + text)));
        EXPECT_EQ(outlineOf(*model), outlineOf(*loaded(loadModel(fixturePath(pair.graph))))) << pair.graph;
        EXPECT_THAT(warningCodes(*model), testing::IsEmpty()) << pair.graph;
    }
}

TEST(DeploymentFormats, WeightsOfAnotherSizeGiveAWarning) {
    const std::string weights = contentOf(fixturePath("darknet/network.weights"));
    for (const std::string& other : {weights + "more", weights.substr(0, weights.size() - 4)}) {
        const TemporaryFolder folder;
        folder.write("a.cfg", contentOf(fixturePath("darknet/network.cfg")));
        EXPECT_THAT(warningCodes(*loaded(loadModel(folder.write("a.weights", other)))),
                    testing::ElementsAre("weights-size"));
    }
}

TEST(DeploymentFormats, AConversionCostsTheSameAndPairsAllItsWeights) {
    EXPECT_EQ(countedMacs("openvino/float.xml"), countedMacs("twins/traced.onnx"));
    EXPECT_EQ(countedMacs("ncnn/float.pnnx.param"), countedMacs("twins/traced.onnx"));
    EXPECT_EQ(equalWeightsOf("twins/traced.onnx", "openvino/float.xml"), 7);
}

TEST(Caffe, WithoutWeightsItsWorkIsTheSameAndItsParametersAreUnknown) {
    const std::string text = contentOf(fixturePath("caffe/network.prototxt"));
    const FindingsPtr findings = analyse(loaded(loadBytes(text)));
    EXPECT_EQ(totalOf(findings->costs[0]).macs, countedMacs("caffe/network.prototxt"));
    EXPECT_EQ(learnedParameters(*findings, {}), std::nullopt);
}

TEST(Ncnn, AConvolutionFindsItsChannelsWithoutABatch) {
    const ModelPtr model =
        loaded(loadBytes("7767517\n2 2\nInput in 0 1 x 0=9 1=10 2=2\nConvolution conv 1 1 x y 0=4 1=3 6=72\n"));
    EXPECT_THAT(boxTitles(*sceneOf({.model = model, .shapes = inferShapes(*model), .detail = Detail::Layers})),
                testing::Contains("Conv 3×3, 2→4"));
}

TEST(Paddle, AVariableThatResultsShareGivesNoneOfThemItsShape) {
    const auto operation = [](int from, int to, int size) {
        return fmt::format(R"({{"#": "1.other", "I": [{{"%": {}}}], "O": [{{"%": {}, "TT": {{"#": "0.t_dtensor",
                           "D": [{{"#": "0.t_f32"}}, [{}]]}}}}]}})",
                           from, to, size);
    };
    const ModelPtr model = loaded(
        loadBytes(R"({"base_code": {"magic": "pir"}, "program": {"regions": [{"blocks": [{"ops": [)" +
                  fmt::format("{},{},{}", operation(0, 1, 5), operation(1, 2, 6), operation(2, 1, 7)) + "]}]}]}}"));
    const Graph& graph = model->graphs[0];
    EXPECT_FALSE(graph[graph.nodes.at(0).outputs[0]].type->shape);
    EXPECT_TRUE(graph[graph.nodes.at(1).outputs[0]].type->shape);
}

}  // namespace
}  // namespace netloupe::test
