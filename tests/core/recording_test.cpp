#include <cmath>

#include <gmock/gmock.h>

#include "app/files/attachment_files.h"
#include "core/pairing/array_alignment.h"
#include "core/pairing/layer_comparison.h"
#include "core/tensor/elements.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/quantised_text.h"
#include "tests/support/saved_arrays.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace piece;

LayerComparison recordedComparison(const std::string& conversion) {
    std::array<FindingsPtr, 2> models;
    std::array<RecordingPtr, 2> recordings;
    for (const std::size_t side : {0, 1}) {
        const std::filesystem::path path = fixturePath("recordings/" + (side == 0 ? "net.onnx" : conversion));
        models[side] = analyse(loaded(loadModel(path.string())));
        recordings[side] =
            loadRecording(std::filesystem::path(path).replace_extension(".npz").string(), models[side]->model);
    }
    LayerComparison comparison = compareLayers(models, {mainGraph, mainGraph});
    compareActivations(comparison, recordings);
    return comparison;
}

TEST(Activations, AgreeThroughQuantisationAndChangesOfLayout) {
    for (const std::string conversion : {"qdq.onnx", "channels_last.onnx", "int8.mnn"}) {
        const LayerComparison comparison = recordedComparison(conversion);
        ASSERT_EQ(comparison.entries.size(), 7);
        for (const LayerComparison::Entry& entry : comparison.entries) {
            ASSERT_TRUE(entry.hasActivation()) << conversion;
            EXPECT_GT(entry.activation->total.signalToNoise(), 30) << conversion << comparison.nameOf(entry);
            EXPECT_LT(entry.activation->fall, 5);
        }
        EXPECT_EQ(comparison.entries[0].activation->isRearranged, conversion == "channels_last.onnx");
    }
}

TEST(Activations, AndWeightsBothFindAPlantedBadScale) {
    for (const std::string conversion : {"qdq_bad_scale.onnx", "int8_bad_scale.mnn"}) {
        const LayerComparison comparison = recordedComparison(conversion);
        EXPECT_EQ(comparison.nameOf(*comparison.worstFirst().at(0)), "third");
        EXPECT_EQ(comparison.nameOf(*comparison.steepestFirst().at(0)), "third");
        EXPECT_GT(comparison.steepestFirst()[0]->activation->fall, 30);
        EXPECT_LT(comparison.steepestFirst().at(1)->activation->fall, 5);
    }
}

TEST(Activations, OfAFusedLayerAreSetAgainstTheLastThatItTookIn) {
    const std::string stored = input("x", "1,2", 7) + weight("table", "4,6") + weight("places", "2,6", 3) +
                               weight("gain", "6", 1) + weight("shift", "6");
    const ModelPtr apart = onnxModel(stored + node("Gather", "table,x", "e") + node("Add", "e,places", "s") +
                                     node("LayerNormalization", "s,gain,shift", "y") + output("y"));
    const ModelPtr fused =
        contribModel(stored + contrib("EmbedLayerNormalization", "x,,table,places,,gain,shift", "y") + output("y"));
    LayerComparison comparison = compareLayers({analyse(apart), analyse(fused)}, {mainGraph, mainGraph});
    const TensorPtr result = floatTensor({1, 2, 6}, std::vector<float>(12, 1));
    const TensorPtr looked = floatTensor({1, 2, 6}, std::vector<float>(12, 9));
    compareActivations(
        comparison,
        {std::make_shared<Recording>(matchRecording(apart, {{{"e", looked}, {"s", looked}, {"y", result}}})),
         std::make_shared<Recording>(matchRecording(fused, {{{"y", result}}}))});
    EXPECT_TRUE(std::ranges::all_of(comparison.entries, &LayerPair::isMatched));
    EXPECT_TRUE(comparison.steepestFirst().empty());
    EXPECT_TRUE(comparison.entries.back().hasActivation());
    EXPECT_EQ(comparison.entries.back().weights.at(0).total.signalToNoise(), HUGE_VAL);
}

TEST(Activations, KeepTheirOrderOfAxesUnlessAnotherIsClearlyRight) {
    const pairing::NumberArray wanted{{3, 3}, {1, 2, 3, -4, 5, 6, 7, -8, 9}};
    EXPECT_EQ(pairing::alignedErrorOf(wanted, {{1, 3, 3}, {1, -4, 7, 2, 5, -8, 3, 6, 9}}).sums.signalToNoise(),
              HUGE_VAL);
    const pairing::AlignedError doubled = pairing::alignedErrorOf(wanted, {{3, 3}, {2, 4, 6, -8, 10, 12, 14, -16, 18}});
    EXPECT_FALSE(doubled.isRearranged);
    EXPECT_EQ(doubled.sums.signalToNoise(), 0);
}

TEST(Activations, InBlocksOfChannelsLoseTheirPadding) {
    const pairing::NumberArray plain{{1, 3, 1, 2}, {1, 2, -3, 4, 5, -6}};
    pairing::NumberArray blocked{{1, 4, 1, 2}, {1, -3, 5, 0, 2, 4, -6, 0}};
    EXPECT_TRUE(pairing::undoBlocks(blocked, plain));
    EXPECT_EQ(blocked.numbers, plain.numbers);
    EXPECT_FALSE(pairing::undoBlocks(blocked, plain));
}

TEST(Recording, OfAFolderFindsItsValuesAndTheFirstNan) {
    const ModelPtr model = onnxModel(input("x", "2") + node("Log", "x", "/a/out:0") + node("Sqrt", "/a/out:0", "b") +
                                     node("Neg", "b", "c"));
    const TemporaryFolder folder;
    folder.write("c.npy", arrayFile({NAN, 1}));
    folder.write("to_b.npy", arrayFile({NAN, 1}));
    folder.write("_a_out_0.npy", arrayFile({-INFINITY, 1}));
    folder.write("x.npy", arrayFile({0, 1, 2}));
    folder.write("stranger.npy", arrayFile({1}));
    folder.write("broken.npy", "no array");
    folder.write("notes.txt", "");
    const RecordingPtr recording = loadRecording(folder.pathOf(""), model);
    EXPECT_EQ(recording->values.size(), 4);
    EXPECT_EQ(recording->nameOf(*recording->firstWithNan()), "b");
    EXPECT_EQ(recording->nameOf(*recording->firstWithInfinity()), "/a/out:0");
    EXPECT_THAT(recording->unmatched, testing::ElementsAre("stranger"));
    EXPECT_THAT(recording->ofOtherSize, testing::ElementsAre("x"));
    EXPECT_THAT(recording->problems, testing::ElementsAre(testing::StartsWith("broken.npy")));
    EXPECT_THAT(allNumbers(*recording->values[0].tensor), testing::ElementsAre(0, 1, 2));
}

TEST(Recording, TakesNoNameThatCouldMeanTwoValues) {
    const ModelPtr model = onnxModel(input("x", "2") + node("Neg", "x", "a/b") + node("Neg", "a/b", "a.b"));
    const TensorPtr numbers = floatTensor({2}, {1, 2});
    EXPECT_THAT(matchRecording(model, {{{"a_b", numbers}, {"x", numbers}}}).unmatched, testing::ElementsAre("a_b"));
    EXPECT_THROW(matchRecording(model, {{{"a_b", numbers}}}), Error);
}

}  // namespace
}  // namespace netloupe::test
