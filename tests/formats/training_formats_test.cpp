#include <filesystem>

#include <gmock/gmock.h>

#include "core/layers/detail.h"
#include "core/pairing/layer_comparison.h"
#include "tests/support/fixture_figures.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A copy of the fixtures in that folder, without one file.
std::string copyWithout(const TemporaryFolder& folder, const std::string& fixture, const std::string& absent) {
    std::filesystem::copy(fixturePath(fixture), folder.pathOf("copy"), std::filesystem::copy_options::recursive);
    std::filesystem::remove(folder.pathOf("copy/" + absent));
    return folder.pathOf("copy");
}

TEST(TrainingFormats, OneNetworkCostsTheSameInEach) {
    const std::uint64_t macs = countedMacs("twins/traced.onnx");
    for (const char* fixture : {"coreml/network.mlmodel", "coreml/program.mlpackage", "coreml/grouped.mlpackage",
                                "executorch/portable.pte", "executorch/xnnpack.pte", "onnx_text/network.onnxtxt"}) {
        EXPECT_EQ(countedMacs(fixture), macs) << fixture;
    }
    EXPECT_EQ(countedMacs("keras/keras3.keras"), countedMacs("twins/keras3.tflite"));
    EXPECT_EQ(countedMacs("keras/keras3.h5"), countedMacs("twins/keras3.tflite"));
    EXPECT_EQ(countedMacs("coreml/classifier.mlmodel"), 3 * 18);
}

TEST(TrainingFormats, AModelPairsAllItsWeightsWithItsConversion) {
    for (const auto& [first, second, count] : {std::tuple{"keras/keras3.keras", "twins/keras3.tflite", 10},
                                               {"pytorch_script/traced.pt", "twins/traced.onnx", 7},
                                               {"executorch/xnnpack.pte", "twins/traced.onnx", 7},
                                               {"coreml/network.mlmodel", "twins/traced.onnx", 7}}) {
        EXPECT_EQ(equalWeightsOf(first, second), count) << first;
    }
}

TEST(TrainingFormats, ALayerOfANestedModelLeadsToItsOwnGraph) {
    const ModelPtr nested = loaded(loadModel(fixturePath("keras/keras3.keras")));
    const LayerComparison comparison = compareLayers(
        {analyse(nested), analyse(loaded(loadModel(fixturePath("twins/keras3.tflite"))))}, {mainGraph, mainGraph});
    const Place hidden = Place::of(GraphId{1}, NodeId{1});
    ASSERT_EQ((*nested)[hidden.graph][hidden.node].name, "hidden");
    ASSERT_NE(comparison.entryAt(hidden, 0), nullptr);
    EXPECT_EQ(comparison.placeOf(*comparison.entryAt(hidden, 0), 0), hidden);
}

TEST(TrainingFormats, WithoutItsWeightsAGraphStillShowsWithOneWarning) {
    for (const auto& [fixture, absent, opened] :
         {std::tuple{"coreml/program.mlpackage", "Data/com.apple.CoreML/weights/weight.bin", ""},
          {"executorch/beside", "_default_external_constant.ptd", "/model.pte"},
          {"tensorflow/saved", "variables/variables.index", ""}}) {
        const TemporaryFolder folder;
        const ModelPtr model = loaded(loadModel(copyWithout(folder, fixture, absent) + opened));
        EXPECT_THAT(warningCodes(*model), ElementsAre("missing-data-file")) << fixture;
        EXPECT_GT(model->graphs[0].nodes.size(), 5);
    }
}

TEST(TensorFlow, AControlEdgeIsNoInput) {
    const ModelPtr model = loaded(loadBytes(
        R"(node { name: "a" op: "NoOp" } node { name: "x" op: "Placeholder" } node { name: "y" op: "Neg" input: "x" input: "^a" })"));
    const Node& last = model->graphs[0].nodes.back();
    EXPECT_THAT(namesOf(model->graphs[0], last.inputs), ElementsAre("x"));
    EXPECT_THAT(namesOf(model->graphs[0], last.details->controlInputs), ElementsAre("a"));
}

TEST(TensorFlow, ASavedModelOpensAtItsServingFunctionWithItsVariables) {
    const ModelPtr model = loaded(loadModel(fixturePath("tensorflow/saved")));
    const Graph& graph = (*model)[openingGraph(*model)];
    EXPECT_EQ(nodeOfType(graph, "Conv2D").inputs.size(), 2);
    EXPECT_EQ(graph.inputs.size(), 1);
}

TEST(Keras, DamageToHdf5IsAnErrorAndNoCrash) {
    std::string bytes = contentOf(fixturePath("keras/keras2.h5"));
    EXPECT_THAT(loadBytes(bytes.substr(0, 600)).error().message(), HasSubstr("HDF5"));
}

TEST(OnnxText, AGraphNeedsNoHeaderAndAFaultNamesItsLine) {
    const ModelPtr model =
        loaded(loadBytes("# A comment\ng (float[N, 2] x) => (float[] y) {\n y = Elu <alpha: float = 2> (x)\n}"));
    EXPECT_EQ(typeText(*valueNamed(model->graphs[0], "x").type), "float32[N,2]");
    EXPECT_EQ(attributeOf(*model, model->graphs[0].nodes[0], "alpha"), "2");
    EXPECT_THAT(loadBytes("g (float x) => (float y) {\n y = Neg x\n}").error().message(), HasSubstr("line 2"));
}

}  // namespace

}  // namespace netloupe::test
