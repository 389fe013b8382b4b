#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/analysis/diff/comparison.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

/// 32 rows of 8. `sourceOf` gives the element that comes to each position.
template <class SourceOf>
std::string randomMatrix(const std::string& name, const std::string& sizes, unsigned seed, double rounding,
                         SourceOf sourceOf) {
    std::mt19937 random(seed);
    std::vector<double> numbers(256);
    std::ranges::generate(numbers, [&] { return (static_cast<double>(random() % 2001) - 1000) / 1024; });
    std::vector<double> written;
    for (std::size_t position = 0; position < numbers.size(); ++position) {
        written.push_back(std::round(numbers[sourceOf(position)] / rounding) * rounding);
    }
    return reals(name, sizes, fmt::format("{}", fmt::join(written, ",")));
}

std::string randomMatrix(const std::string& name, unsigned seed, double rounding = 0x1p-10) {
    return randomMatrix(name, "32,8", seed, rounding, std::identity());
}

std::vector<std::string> pairedNames(const Comparison& comparison) {
    std::vector<std::string> names;
    for (const WeightChange& weight : comparison.weights) {
        names.push_back(weight.names[0] + '>' + weight.names[1]);
    }
    std::ranges::sort(names);
    return names;
}

TEST(Checkpoints, PairAcrossAPrefixAndTellFrozenFromTrained) {
    for (const std::string prefix : {"module.", "_orig_mod.module.", "base_model.model."}) {
        const Comparison comparison = compareModels(
            onnxModel(reals("a.weight", "2", "3,4") + reals("a.bias", "1", "0") + reals("b.weight", "2", "1,2")),
            onnxModel(reals(prefix + "a.weight", "2", "3,4") + reals(prefix + "a.bias", "1", "0.5") +
                      reals(prefix + "b.weight", "2", "1,2")));
        EXPECT_THAT(pairedNames(comparison), testing::ElementsAre("a.bias>" + prefix + "a.bias"));
        const std::vector<ModuleDrift> modules = comparison.driftByModule();
        ASSERT_EQ(modules.size(), 2);
        EXPECT_DOUBLE_EQ(*modules[0].drift.relative(), 0.1);
        EXPECT_EQ(modules[1].drift.relative(), 0);
    }
}

TEST(Checkpoints, DoNotTakeOneLayerOrHeadForAnother) {
    const std::string shared = reals("body.0.w", "1", "1");
    EXPECT_EQ(compareModels(onnxModel(reals("h.0.w", "1", "1")), onnxModel(reals("h.1.w", "1", "2"))).weights.size(),
              0);
    EXPECT_EQ(compareModels(onnxModel(shared + reals("cls.w", "1", "2")), onnxModel(shared + reals("qa.w", "1", "3")))
                  .weights.size(),
              0);
}

TEST(Checkpoints, PairWithAConversionThatRenamedRoundedAndRearranged) {
    const auto transposed = [](std::size_t position) { return position % 32 * 8 + position / 32; };
    const auto interleaved = [](std::size_t position) {
        const std::size_t row = position / 8;
        return (row / 16 * 16 + row % 2 * 8 + row % 16 / 2) * 8 + position % 8;
    };
    const ModelPtr checkpoint =
        onnxModel(randomMatrix("q", 1) + randomMatrix("up", 2) + randomMatrix("down", 3) + randomMatrix("lost", 4));
    const ModelPtr converted = onnxModel(randomMatrix("c", 3, 0.05) + randomMatrix("b", "8,32", 2, 0.05, transposed) +
                                         randomMatrix("a", "32,8", 1, 0.05, interleaved) + randomMatrix("new", 5));
    EXPECT_THAT(pairedNames(compareModels(checkpoint, converted)), testing::ElementsAre("down>c", "q>a", "up>b"));
    for (const Comparison& comparison : {compareModels(checkpoint, converted), compareModels(converted, checkpoint)}) {
        ASSERT_EQ(comparison.weights.size(), 3);
        EXPECT_THAT(comparison.weights,
                    testing::Each(testing::Field(&WeightChange::largest, testing::Optional(testing::Le(0.0251)))));
    }
}

TEST(Checkpoints, CallNoModuleFrozenWhoseMatrixHasNoPartner) {
    const Comparison comparison = compareModels(onnxModel(randomMatrix("a.w", 1) + reals("a.b", "2", "0,0")),
                                                onnxModel(randomMatrix("z.v", 2) + reals("z.c", "2", "0,0")));
    EXPECT_EQ(comparison.driftByModule().at(0).drift.relative(), std::nullopt);
}

TEST(Checkpoints, LeaveUnpairedWhatTwoCouldBe) {
    const Comparison comparison = compareModels(onnxModel(randomMatrix("a", 1)),
                                                onnxModel(randomMatrix("b", 1, 0.05) + randomMatrix("c", 1, 0.06)));
    EXPECT_TRUE(comparison.weights.empty());
}

}  // namespace
}  // namespace netloupe::test
