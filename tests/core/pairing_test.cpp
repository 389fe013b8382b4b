#include <random>

#include "core/pairing/layer_comparison.h"
#include "tests/support/models.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using namespace piece;
using testing::Contains;
using testing::Pair;

LayerComparison layersCompared(const ModelPtr& first, const ModelPtr& second) {
    return compareLayers({analyse(first), analyse(second)}, {mainGraph, mainGraph});
}

/// The same seed gives the same numbers.
std::vector<double> noise(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<double> numbers(count);
    std::ranges::generate(numbers, [&] { return (static_cast<double>(random() % 2001) - 1000) / 1024; });
    return numbers;
}

std::string matrix(const std::string& name, const std::vector<double>& rowsOfEight) {
    return reals(name, fmt::format("{},8", rowsOfEight.size() / 8), fmt::format("{}", fmt::join(rowsOfEight, ",")));
}

std::string linear(const std::string& from, const std::string& to, const std::vector<double>& rowsOfEight,
                   const std::string& bias = {}) {
    return matrix("w_" + to, rowsOfEight) +
           node("Gemm", from + ",w_" + to + (bias.empty() ? "" : ',' + bias), to, number("transB", 1));
}

TEST(LayerPairing, FindsEveryWeightInWhatRealConvertersWrote) {
    for (const std::string model : {"convolutions", "decoder"}) {
        const ModelPtr original = loaded(loadModel(fixturePath("layers/" + model + "_traced.onnx")));
        for (const auto& [ending, leastSqnr] : {std::pair(".mnn", 100),
                                                {".ms", 100},
                                                {".pt2", 100},
                                                {"_optimised.onnx", 100},
                                                {"_dynamic.onnx", 40},
                                                {"_qdq.onnx", 40},
                                                {"_qoperator.onnx", 40}}) {
            SCOPED_TRACE(model + ending);
            const LayerComparison comparison =
                layersCompared(original, loaded(loadModel(fixturePath("layers/" + model + ending))));
            std::size_t matrices = 0;
            for (const LayerComparison::Entry& entry : comparison.entries) {
                if (entry.layers[0] != noLayer && comparison.sides[0][entry.layers[0]].matrix() != nullptr) {
                    ASSERT_TRUE(entry.isMatched() && !entry.isDoubtful);
                    EXPECT_EQ(entry.weights.at(0).problem, "");
                    EXPECT_GT(entry.weights.at(0).total.signalToNoise(), leastSqnr);
                    ++matrices;
                }
            }
            EXPECT_GE(matrices, 5);
        }
    }
}

TEST(LayerPairing, PutsADamagedLayerFirstThoughAllWereRenamed) {
    const auto chain = [](const std::string& prefix, bool isConverted) {
        std::string graph = input(prefix + '0', "1,8");
        for (unsigned layer = 0; layer < 4; ++layer) {
            std::vector<double> numbers = noise(64, layer);
            for (std::size_t i = 0; isConverted && i < numbers.size(); ++i) {
                numbers[i] *= layer == 2 && i / 8 == 5 ? 4 : 1.001;
            }
            graph += linear(prefix + std::to_string(layer), prefix + std::to_string(layer + 1), numbers);
        }
        return onnxModel(graph + output(prefix + '4'));
    };
    const LayerComparison comparison = layersCompared(chain("a", false), chain("b", true));
    const std::vector<const LayerComparison::Entry*> worst = comparison.worstFirst();
    ASSERT_EQ(worst.size(), 4);
    EXPECT_EQ(comparison.sides[1].nameOf(worst[0]->layers[1]), "to_b3");
    EXPECT_NEAR(worst[0]->weights.at(0).channels.at(5).signalToNoise(), -20 * std::log10(3), 0.01);
    EXPECT_NEAR(worst[1]->weights.at(0).total.signalToNoise(), 60, 0.1);
}

TEST(LayerPairing, FindsProjectionsWithinTheMatrixThatJoinsThem) {
    std::vector<double> joined = noise(64, 2);
    std::ranges::copy(noise(64, 1), std::back_inserter(joined));
    const ModelPtr apart = onnxModel(input("x", "1,8") + linear("x", "q", noise(64, 1)) +
                                     linear("x", "k", noise(64, 2)) + output("q") + output("k"));
    const LayerComparison comparison =
        layersCompared(apart, onnxModel(input("x", "1,8") + linear("x", "y", joined) + output("y")));
    ASSERT_EQ(comparison.entries.size(), 2);
    EXPECT_EQ(comparison.entries[0].firstRows[1], 8);
    EXPECT_EQ(comparison.entries[1].firstRows[1], 0);
    EXPECT_TRUE(comparison.worstFirst().empty());
    EXPECT_THAT(comparison.summary(), Contains(Pair("joined or split", "2 projections")));
}

TEST(LayerPairing, ABiasThatOnlyOneSideHasIsNotComparedUnlessItIsZero) {
    const auto against = [](const char* bias) {
        return layersCompared(
            onnxModel(input("x", "1,8") + reals("b", "2", bias) + linear("x", "y", noise(16, 1), "b") + output("y")),
            onnxModel(input("x", "1,8") + linear("x", "y", noise(16, 1)) + output("y")));
    };
    EXPECT_THAT(against("1,2").summary(), Contains(Pair("not compared", "1 weight")));
    EXPECT_EQ(against("0,0").entries.at(0).weights.at(1).problem, "");
}

TEST(LayerPairing, DoubtsWeightsThatOnlyTheirOrderSpeaksFor) {
    const auto branches = [](const std::string& prefix, unsigned seed) {
        return onnxModel(input("x", "1,8") + linear("x", prefix + '1', noise(64, seed)) +
                         linear("x", prefix + '2', noise(64, seed + 1)) + output(prefix + '1') + output(prefix + '2'));
    };
    EXPECT_THAT(layersCompared(branches("a", 1), branches("b", 3)).summary(),
                Contains(Pair("paired", "2 of 2 layers, 2 with doubt")));
}

}  // namespace
}  // namespace netloupe::test
