#include <random>
#include <set>

#include <gmock/gmock.h>

#include "core/deployment/float_islands.h"
#include "core/deployment/learned_parameters.h"
#include "core/deployment/live_memory.h"
#include "core/deployment/macs_formula.h"
#include "core/deployment/support.h"
#include "core/layers/layer_lookup.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using namespace piece;
using testing::ElementsAre;

/// A graph of vectors whose lengths the test knows, run by a plain allocator.
struct RandomVectors {
    std::vector<std::uint64_t> lengths{3, 5};
    std::vector<std::vector<std::size_t>> sources;
    std::set<std::size_t> outputs;
    std::string text = input("v0", "3") + input("v1", "5");

    explicit RandomVectors(unsigned seed) {
        std::mt19937 random(seed);
        for (std::size_t value = 2; value < 30; ++value) {
            const std::size_t one = value < 4 ? value - 2 : random() % value;
            const std::size_t other = random() % value;
            const bool joins = random() % 2 == 0;
            sources.push_back(joins ? std::vector{one, other} : std::vector{one});
            lengths.push_back(lengths[one] + (joins ? lengths[other] : 0));
            text +=
                joins ? node("Concat", fmt::format("v{},v{}", one, other), fmt::format("v{}", value), number("axis", 0))
                      : node("Relu", fmt::format("v{}", one), fmt::format("v{}", value));
            if (random() % 6 == 0) {
                outputs.insert(value);
                text += output(fmt::format("v{}", value));
            }
        }
    }

    std::vector<std::uint64_t> simulate() const {
        std::set<std::size_t> allocated{0, 1};
        std::vector<std::uint64_t> bytes;
        for (std::size_t step = 0; step < sources.size(); ++step) {
            allocated.insert(step + 2);
            bytes.push_back(0);
            std::ranges::for_each(allocated, [&](std::size_t value) { bytes.back() += 4 * lengths[value]; });
            std::erase_if(allocated, [&](std::size_t value) {
                const auto reads = [&](const std::vector<std::size_t>& inputs) {
                    return std::ranges::count(inputs, value) > 0;
                };
                return !outputs.contains(value) && std::ranges::none_of(std::span(sources).subspan(step + 1), reads);
            });
        }
        return bytes;
    }
};

TEST(LiveMemory, AgreesWithAPlainAllocatorAtEveryStep) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        const RandomVectors graph(seed);
        const LiveMemory memory = liveMemoryOf(*analyse(onnxModel(graph.text)), mainGraph);
        ASSERT_EQ(memory.bytes, graph.simulate()) << seed;
        std::uint64_t alive = 0;
        std::ranges::for_each(memory.aliveAt(memory.peakStep()), [&](const auto& value) { alive += value.bytes; });
        ASSERT_EQ(alive, std::ranges::max(graph.simulate()));
    }
}

TEST(LiveMemory, LeavesOutWeightsAndCountsWhatIsUnknown) {
    const std::string product = codes("q", "2,3", "1,2,3,4,5,6") + reals("s", "", "0.5") +
                                node("DequantizeLinear", "q,s", "w") + node("MatMul", "x,w", "y") + output("y");
    EXPECT_EQ(liveMemoryOf(*analyse(onnxModel(input("x", "1,2") + product)), mainGraph).peak(), 4 * (2 + 3));
    EXPECT_EQ(liveMemoryOf(*analyse(onnxModel(input("x", "n,2") + product)), mainGraph).uncounted, 2);
}

TEST(LiveMemory, AddsTheLargerArmOfABranch) {
    const auto arm = [](const std::string& name, const std::string& joined) {
        return body(name + "_branch", node("Concat", joined, name, number("axis", 0)) +
                                          node("ReduceSum", name, name + "_sum") + output(name + "_sum"));
    };
    const ModelPtr model = onnxModel(input("c", "", 9) + input("x", "10") +
                                     node("If", "c", "y", arm("then", "x,x") + arm("else", "x,x,x")) + output("y"));
    EXPECT_EQ(liveMemoryOf(*analyse(model), mainGraph).peak(), 1 + 4 * (10 + 30 + 1));
}

TEST(MacsFormula, IsInTheNamedSizesOrIsAbsent) {
    const std::string products = input("x", "b,s,4") + weight("w", "4,3") + node("MatMul", "x,w", "q") +
                                 node("Transpose", "q", "k", numbers("perm", "0,2,1")) + node("MatMul", "q,k", "y");
    EXPECT_EQ(macsFormula(*analyse(onnxModel(products))->shapes, mainGraph), "3*b*s*s+12*b*s");
    EXPECT_EQ(macsFormula(*analyse(onnxModel(products), {.symbols = {{"b", 2}, {"s", 5}}})->shapes, mainGraph), "270");
    EXPECT_EQ(macsFormula(*analyse(onnxModel(products + node("Mystery", "y", "z")))->shapes, mainGraph), std::nullopt);
}

TEST(LearnedParameters, AreTheSameHoweverTheModelIsQuantised) {
    const auto learned = [](const std::string& name) {
        return learnedParameters(*analyse(loaded(loadModel(fixturePath(name)))));
    };
    constexpr std::uint64_t weightsAndBiases = 6 * 28 + 2 * 6 * 55 + 10 * 55 + 5 * 11;
    for (const std::string name : {"net.onnx", "qdq.onnx", "channels_last.onnx", "int8.mnn"}) {
        EXPECT_EQ(learned("recordings/" + name), weightsAndBiases) << name;
    }
    EXPECT_EQ(learned("layers/decoder_dynamic.onnx"), learned("layers/decoder_traced.onnx"));
}

TEST(LearnedParameters, CountAnAddedEmbeddingAndNotADetectorsAnchors) {
    const ModelPtr model =
        onnxModel(input("x", "5,4") + weight("positions", "5,4") + weight("w", "4,3") + weight("anchors", "5,3") +
                  node("Add", "x,positions", "a") + node("MatMul", "a,w", "b") + node("Mul", "b,anchors", "y"));
    EXPECT_EQ(learnedParameters(*analyse(model)), 20 + 12);
}

TEST(FloatIslands, HoldTheLayerThatTheQuantiserLeftOut) {
    const DescribedLayers described(analyse(loaded(loadModel(fixturePath("recordings/qdq.onnx")))), mainGraph, {});
    const std::vector<FloatIsland> islands = floatIslandsOf(described);
    ASSERT_EQ(islands.size(), 1);
    ASSERT_EQ(islands[0].layers.size(), 1);
    EXPECT_EQ(described.nameOf(islands[0].layers[0]), "fourth");
    EXPECT_EQ(described.graph()[islands[0].conversionsIn.at(0)].op->type, "DequantizeLinear");
    EXPECT_EQ(described.graph()[islands[0].conversionsOut.at(0)].op->type, "QuantizeLinear");
    EXPECT_EQ(islands[0].macs, 10 * 36 * 54);

    const SearchIndex index(*described.findings->model, *described.findings->shapes, layerAliases(described));
    EXPECT_EQ(index.find("precision:int8").size(), 6);
    ASSERT_EQ(index.find("-precision:int8").size(), 1);
    EXPECT_EQ(index.find("!precision:int8")[0].alias->name, "fourth");
}

TEST(FloatIslands, AreNoneWhereOnlyWeightsAreQuantised) {
    EXPECT_TRUE(
        floatIslandsOf(DescribedLayers(analyse(loaded(loadModel(fixturePath("recordings/int8.mnn")))), mainGraph, {}))
            .empty());
}

TEST(Search, LeavesOutWhatFollowsAMinusUnlessItIsANumberOrQuoted) {
    const ModelPtr model =
        onnxModel(input("x", "2") + node("Relu", "x", "a") + node("Softmax", "a", "b-c", number("axis", -1)));
    const SearchIndex index(*model);
    EXPECT_EQ(index.find("-type:relu").at(0).node, NodeId{1});
    EXPECT_EQ(index.find("to_ -softmax").at(0).node, NodeId{0});
    EXPECT_EQ(index.find("to_ -softmax").size(), 1);
    EXPECT_EQ(index.find("-1").size(), 1);
    EXPECT_EQ(index.find("to_ \"-c\"").at(0).node, NodeId{1});
}

TEST(Support, CountsTheRunsThatATargetNeeds) {
    const std::string start = input("x", "2") + node("Relu", "x", "a") + node("Erf", "a", "b");
    // The sum cannot run with the first Relu, which it adjoins, since Erf lies between them too.
    EXPECT_EQ(checkSupport(onnxModel(start + node("Add", "a,b", "y")), {"relu", "Add"}).pieces, 2);
    EXPECT_EQ(checkSupport(onnxModel(start + node("Add", "a,x", "y")), {"Relu", "Add"}).pieces, 1);
    const Support support = checkSupport(onnxModel(start + node("Erf", "b", "c") + node("Relu", "c", "d") +
                                                   node("Tan", "d", "e") + node("Relu", "e", "y")),
                                         {"Relu"});
    EXPECT_EQ(support.pieces, 3);
    EXPECT_THAT(support.lacks,
                ElementsAre(testing::Field(&Support::Lack::type, "Erf"), testing::Field(&Support::Lack::type, "Tan")));
    EXPECT_EQ(support.unsupportedNodes(), 3);
}

TEST(Support, ABranchLacksWhatItsArmsLack) {
    const ModelPtr model = onnxModel(input("c", "", 9) + input("x", "2") +
                                     node("If", "c", "y", body("then_branch", node("Erf", "x", "t") + output("t"))));
    EXPECT_TRUE(checkSupport(model, {"If"}).isUnsupported[0][0]);
    EXPECT_EQ(checkSupport(model, {"If"}).unsupportedNodes(), 1);
    EXPECT_FALSE(checkSupport(model, {"If", "Erf"}).isUnsupported[0][0]);
}

}  // namespace
}  // namespace netloupe::test
