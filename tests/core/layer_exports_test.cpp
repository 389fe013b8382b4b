#include <set>

#include "core/analysis/findings.h"
#include "core/layers/layer_title.h"
#include "core/text/plain_text.h"
#include "tests/support/layer_checks.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::Contains;

ModelPtr layerFixture(const std::string& name) {
    return loaded(loadModel(fixturePath("layers/" + name)));
}

/// Converters order the layers as they like, and may quantise the input in a step of its own.
std::multiset<std::string> partCounts(const std::string& name) {
    const std::string parts = partsIn(*layerFixture(name));
    std::multiset<std::string> counts;
    for (const std::string_view layer : split(parts, ' ')) {
        counts.emplace(layer);
    }
    counts.erase("QuantizeLinear");
    return counts;
}

std::vector<std::string> titlesIn(const std::string& name) {
    const FindingsPtr findings = analyse(layerFixture(name));
    const Layers layers = findLayers(*findings->model, mainGraph);
    LayerFacts facts(*findings->model, mainGraph, layers, findings->shapes);
    std::vector<std::string> titles;
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        titles.push_back(layerTitle(facts, idAt<LayerId>(index), facts.weightsOf(idAt<LayerId>(index))));
    }
    return titles;
}

class EveryExport : public testing::TestWithParam<const char*> {};

TEST_P(EveryExport, OfADecoderHasItsAuthorsLayers) {
    std::multiset<std::string> expected;
    for (int block = 0; block < 3; ++block) {
        expected.insert({"RMSNorm", "Linear", "Linear", "Linear", "RoPE", "RoPE", "Attention", "Linear", "Add",
                         "LayerNorm", "Linear+GELU", "Linear", "Add"});
    }
    const std::string name = std::string("decoder") + GetParam();
    EXPECT_EQ(partCounts(name), expected);
    EXPECT_THAT(titlesIn(name), Contains("Attention, 4 heads of 4, 2 KV heads").Times(3));
    EXPECT_THAT(titlesIn(name), Contains("Linear 16→24 · GELU").Times(3));
}

TEST_P(EveryExport, OfConvolutionsHasItsAuthorsLayers) {
    std::vector<std::string> titles = titlesIn(std::string("convolutions") + GetParam());
    EXPECT_THAT(titles, testing::ElementsAre("Conv 3×3 /2, 3→8 · SiLU", "Conv 3×3 depthwise, 8 · HardSwish",
                                             "Conv 1×1, 8→8 · GroupNorm · Mish", "Conv 1×1, 8→4 · GELU",
                                             "Conv 1×1, 4→4 · HardSigmoid"));
}

INSTANTIATE_TEST_SUITE_P(Layers, EveryExport,
                         testing::Values("_traced.onnx", "_dynamo.onnx", ".pt2", "_optimised.onnx", "_dynamic.onnx",
                                         "_qdq.onnx", "_qoperator.onnx", ".mnn", ".ms"));

TEST(LayerExports, TensorFlowsConverterKeepsKerassLayers) {
    for (const char* name : {"keras.tflite", "keras_int8.tflite"}) {
        EXPECT_THAT(partCounts(name),
                    testing::UnorderedElementsAre("Conv+GroupNorm+SiLU", "Conv+GroupNorm+Mish",
                                                  "Conv+GroupNorm+HardSwish", "LayerNorm", "Linear", "Linear", "Linear",
                                                  "Attention", "Linear", "Add", "RMSNorm", "Linear+GELU"))
            << name;
    }
}

TEST(LayerExports, PrecisionIsThatInWhichTheRuntimeComputes) {
    const auto firstOf = [](const std::string& name) {
        const FindingsPtr findings = analyse(layerFixture(name));
        const Layers layers = findLayers(*findings->model, mainGraph);
        LayerFacts facts(*findings->model, mainGraph, layers, findings->shapes);
        const std::vector<LayerWeight> weights = facts.weightsOf(LayerId{0});
        return facts.precisionOf(LayerId{0}, weights) + ' ' + weights.at(0).precision;
    };
    EXPECT_EQ(firstOf("convolutions_traced.onnx"), "float32 float32");
    EXPECT_EQ(firstOf("convolutions_qdq.onnx"), "int8 int8");
    EXPECT_EQ(firstOf("convolutions_qoperator.onnx"), "uint8 int8");
    EXPECT_EQ(firstOf("keras_int8.tflite"), "int8 int8");
}

}  // namespace
}  // namespace netloupe::test
