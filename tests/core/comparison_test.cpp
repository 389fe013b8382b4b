#include "core/analysis/diff/comparison.h"

#include <algorithm>
#include <numeric>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::Contains;

/// Few kinds of node and few weights, so that many nodes look alike.
struct RandomNetwork {
    struct Step {
        std::string type;
        /// 0 is the input, and n the result of step n - 1.
        std::vector<std::size_t> sources;
        int axis = 0;
        double weight = 0;
    };

    explicit RandomNetwork(unsigned seed) : chance(seed) {
        for (std::size_t count = 5 + chance() % 60; steps.size() < count;) {
            const auto earlier = [&] { return steps.size() - chance() % std::min<std::size_t>(steps.size() + 1, 4); };
            Step step{std::array{"Relu", "Softmax", "MatMul", "Sub"}[chance() % 4],
                      {earlier()},
                      static_cast<int>(chance() % 2),
                      static_cast<double>(chance() % 2)};
            step.sources.resize(step.type == "Sub" ? 2 : 1, earlier());
            steps.push_back(step);
        }
    }

    /// A disguise hands the same names to other nodes, and stores them in another order.
    ModelPtr model(bool disguised) {
        std::vector<std::size_t> labels(steps.size());
        std::iota(labels.begin(), labels.end(), 0);
        std::shuffle(labels.begin(), disguised ? labels.end() : labels.begin(), chance);
        const auto name = [&](std::size_t value) { return value == 0 ? "x" : fmt::format("v{}", labels[value - 1]); };
        std::vector<std::string> records;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const Step& step = steps[i];
            const std::string weight = "w" + name(i + 1);
            const std::string second = step.type == "Sub"      ? ',' + name(step.sources[1])
                                       : step.type == "MatMul" ? ',' + weight
                                                               : "";
            records.push_back(piece::node(step.type, name(step.sources[0]) + second, name(i + 1),
                                          step.type == "Softmax" ? piece::number("axis", step.axis) : "") +
                              (step.type == "MatMul" ? piece::weight(weight, "2,2", step.weight) : ""));
        }
        std::shuffle(records.begin(), disguised ? records.end() : records.begin(), chance);
        return onnxModel(piece::input("x", "2,2") + fmt::format("{}", fmt::join(records, " ")) +
                         piece::output(name(steps.size())));
    }

    std::mt19937 chance;
    std::vector<Step> steps;
};

TEST(Comparing, AModelNeverDiffersFromItsRenamedAndReorderedCopy) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        RandomNetwork network(seed);
        const Comparison comparison = compareModels(network.model(false), network.model(true));
        EXPECT_EQ(comparison.summary(), "no differences") << "seed " << seed;
    }
}

TEST(Comparing, EachPlantedChangeIsFoundAndNoOther) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        RandomNetwork network(seed);
        const ModelPtr before = network.model(false);
        const std::size_t position = network.chance() % network.steps.size();
        RandomNetwork::Step& step = network.steps[position];
        const std::string what = step.type == "Relu"      ? "type"
                                 : step.type == "Softmax" ? "attributes"
                                 : step.type == "MatMul"  ? "weights"
                                                          : "inputs";
        step.type = step.type == "Relu" ? "Tanh" : step.type;
        step.axis += 2;
        step.weight += 0.25;
        if (step.type == "Sub") {
            step.sources[1] = step.sources[1] == 0 ? position + 1 : step.sources[1] - 1;
        }
        const Comparison named = compareModels(before, network.model(false));
        ASSERT_EQ(named.changes.size(), 1);
        EXPECT_EQ(named.changes[0].place().node, idAt<NodeId>(position));
        EXPECT_THAT(named.changes[0].what, Contains(what));
        EXPECT_TRUE(compareModels(before, network.model(true)).differs());
    }
}

TEST(Comparing, AnInsertedNodeIsAddedOneWayAndRemovedTheOther) {
    using namespace piece;
    const ModelPtr shorter = onnxModel(input("x", "2") + node("Relu", "x", "a") + node("Neg", "a", "y") + output("y"));
    const ModelPtr longer = onnxModel(input("x", "2") + node("Relu", "x", "p") + node("Exp", "p", "q") +
                                      node("Neg", "q", "r") + output("r"));
    EXPECT_EQ(compareModels(shorter, longer).summary(), "1 added, 1 changed");
    EXPECT_EQ(compareModels(longer, shorter).summary(), "1 removed, 1 changed");
}

TEST(Comparing, WeightsAreMeasured) {
    using namespace piece;
    const auto withWeight = [](double first) {
        return onnxModel(input("x", "2") + weight("w", "2", first) + node("Add", "x,w", "y"));
    };
    const WeightChange change = compareModels(withWeight(0), withWeight(3)).weights.at(0);
    EXPECT_EQ(change.largest, 3);
    EXPECT_EQ(change.rootMeanSquare, 3);
    EXPECT_DOUBLE_EQ(change.cosine.value(), 0.8);
}

TEST(Comparing, QuantisedWeightsAreComparedByTheirRealValues) {
    const Comparison comparison = compareModels(loaded(loadModel(fixturePath("mslite/float.ms"))),
                                                loaded(loadModel(fixturePath("mslite/int8.ms"))));
    const WeightChange& change = comparison.weights.at(0);
    EXPECT_THAT(change.storageText(), testing::HasSubstr("float32 → int8"));
    EXPECT_GT(change.cosine, 0.999);
    EXPECT_GT(change.largest, 0);
    EXPECT_LT(change.largest, 0.1);
}

}  // namespace
}  // namespace netloupe::test
