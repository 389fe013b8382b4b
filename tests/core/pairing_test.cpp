#include <random>

#include <fmt/ranges.h>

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
    EXPECT_THAT(comparison.summary(), Contains(Pair("joined, split or padded", "2 weights")));
}

TEST(LayerPairing, ABiasThatOnlyOneSideHasIsLostUnlessTheNextLayerMayAddIt) {
    const auto against = [](const char* bias, const std::string& after) {
        const std::string rest = after + output("y");
        return layersCompared(
            onnxModel(input("x", "1,8") + reals("b", "2", bias) + linear("x", "y", noise(16, 1), "b") + rest),
            onnxModel(input("x", "1,8") + linear("x", "y", noise(16, 1)) + rest));
    };
    EXPECT_THAT(against("1,2", reals("gain", "2", "1,1") + node("LayerNormalization", "y,gain", "z")).summary(),
                Contains(Pair("not compared", "1 weight: bias of to_y")));
    EXPECT_EQ(against("1,2", "").worstFirst().at(0)->worstWeight()->total.signalToNoise(), 0);
    EXPECT_TRUE(against("0,0", "").worstFirst().empty());
}

TEST(LayerPairing, ShowsWeightsThatHaveChangedPlaces) {
    const auto chain = [](const std::string& name, const std::array<unsigned, 4>& seeds) {
        std::string graph = input(name + '0', "1,8");
        for (std::size_t layer = 0; layer < seeds.size(); ++layer) {
            graph += linear(name + std::to_string(layer), name + std::to_string(layer + 1), noise(64, seeds[layer]));
        }
        return onnxModel(graph + output(name + '4'));
    };
    EXPECT_EQ(layersCompared(chain("a", {1, 2, 3, 4}), chain("b", {3, 2, 1, 4})).worstFirst().size(), 2);
    const auto branches = [](unsigned first, unsigned second) {
        return onnxModel(input("x", "1,8") + linear("x", "q", noise(64, first)) + linear("x", "k", noise(64, second)) +
                         output("q") + output("k"));
    };
    EXPECT_EQ(layersCompared(branches(1, 2), branches(2, 1)).worstFirst().size(), 2);
}

TEST(LayerPairing, FollowsBranchesThatAConverterReorderedAndRenamed) {
    const auto branch = [](const std::string& from, const std::string& name) {
        return linear(from, name + '1', noise(64, 1)) + node("Sub", name + "1," + name + '1', name + '2') +
               node("Softmax", name + '2', name + '3') + output(name + '3');
    };
    const std::string inputs = input("x", "1,8") + input("y", "1,8");
    const LayerComparison comparison = layersCompared(onnxModel(inputs + branch("x", "a") + branch("y", "b")),
                                                      onnxModel(inputs + branch("y", "d") + branch("x", "c")));
    for (const LayerComparison::Entry& entry : comparison.entries) {
        ASSERT_TRUE(entry.isMatched() && !entry.isDoubtful);
        EXPECT_EQ(comparison.sides[0].nameOf(entry.layers[0])[3] + 2, comparison.sides[1].nameOf(entry.layers[1])[3]);
    }
}

TEST(LayerPairing, TellsSiblingsWithoutWeightsByTheirNamesOrDoubts) {
    const auto siblings = [](const std::string& one, const std::string& other) {
        return onnxModel(input("x", "1,8") + linear("x", "y", noise(64, 1)) + node("Softmax", "y", one) +
                         node("Softmax", "y", other) + output(one) + output(other));
    };
    const LayerComparison named = layersCompared(siblings("p", "q"), siblings("q", "p"));
    EXPECT_EQ(named.sides[1].nameOf(named.entries.at(1).layers[1]), "to_p");
    EXPECT_THAT(layersCompared(siblings("p", "q"), siblings("r", "s")).summary(),
                Contains(Pair("paired", "3 of 3 layers, 2 with doubt")));
}

TEST(LayerPairing, FindsTheSumAndTheActivationThatAConvolutionTookIn) {
    const std::string stored =
        input("x", "1,8,2,2") + reals("w", "8,8,1,1", fmt::format("{}", fmt::join(noise(64, 1), ",")));
    const ModelPtr apart =
        onnxModel(stored + node("Conv", "x,w", "c") + node("Add", "c,x", "s") + node("Relu", "s", "y") + output("y"));
    const ModelPtr fused = contribModel(
        stored + contrib("FusedConv", "x,w,,x", "y", "attribute { name: 'activation' type: STRING s: 'Relu' }") +
        output("y"));
    EXPECT_THAT(layersCompared(apart, fused).summary(),
                Contains(Pair("fused or folded", "1 × Add · ReLU into Conv · Add · ReLU")));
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
