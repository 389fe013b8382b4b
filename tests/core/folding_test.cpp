#include "core/diagram/folding.h"

#include <algorithm>

#include "core/diagram/graph_survey.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

TEST(Folds, EachLeavesAMark) {
    const ModelPtr model = onnxModel(
        R"(input { name: "x" } initializer { name: "w" data_type: 1 float_data: 1 } initializer { name: "z" data_type: 3 int32_data: 0 })" +
        piece::node("Transpose", "w", "t") + piece::node("MatMul", "x,t", "m") +
        piece::node("QuantizeLinear", "m,w,z", "q") + piece::node("DequantizeLinear", "q,w,z", "d") +
        piece::node("Shape", "x", "s") + piece::node("Abs", "s", "a") + piece::node("Reshape", "d,a", "y"));
    const ScenePtr scene = sceneOf(model, {.foldConstants = true, .foldShapes = true, .foldQuantization = true});
    std::vector<std::string> lines;
    for (const Box& box : scene->boxes) {
        lines.push_back(box.title);
        std::ranges::for_each(box.rows, [&](const Row& row) { lines.push_back(row.label + ' ' + row.text); });
    }
    EXPECT_THAT(lines,
                testing::ElementsAre("x", "MatMul", "B ← Transpose", "Q/DQ int8", "Reshape", "shape ← from shapes"));
    EXPECT_THAT(scene->boxOfMember, testing::Not(testing::Contains(noIndex)));
    EXPECT_EQ(scene->edges.size(), 2);
}

TEST(Folds, OnlyADequantisedWeightIsMarkedSo) {
    const ModelPtr model = onnxModel(
        R"(input { name: "x" } initializer { name: "w" data_type: 1 dims: 1 float_data: 1 } initializer { name: "z" data_type: 3 dims: 1 int32_data: 0 })" +
        piece::node("QuantizeLinear", "w,w", "q") + piece::node("MatMulInteger", "x,q", "m") +
        piece::node("DequantizeLinear", "z,w", "d") + piece::node("MatMul", "m,d", "y"));
    const ScenePtr scene = sceneOf(model, {.foldConstants = true, .foldQuantization = true});
    std::vector<std::string> texts;
    for (const Box& box : scene->boxes) {
        std::ranges::transform(box.rows, std::back_inserter(texts), &Row::text);
    }
    EXPECT_THAT(texts, testing::ElementsAre(testing::StartsWith("Quantize"), "DQ [0]"));
}

/// The shown types of the main graph's nodes that are folded for that reason.
std::vector<std::string> foldedAs(Fold reason, const ModelPtr& model, const ViewOptions& options) {
    const Graph& graph = model->graphs[0];
    const std::vector<Fold> folds =
        chooseFolds(*model, GraphSurvey(*model, mainGraph, Shapes::none(), nullptr, {}), options, nullptr);
    std::vector<std::string> types;
    for (std::size_t index = 0; index < folds.size(); ++index) {
        if (folds[index] == reason) {
            types.push_back(graph.nodes[index].shownType());
        }
    }
    return types;
}

TEST(Folds, TakesInTheDequantisationOfWeightsInAnyFormat) {
    const ModelPtr model = loaded(loadModel(fixturePath("tflite/half.tflite")));
    EXPECT_THAT(foldedAs(Fold::Constant, model, {}), testing::IsEmpty());
    EXPECT_THAT(foldedAs(Fold::Constant, model, {.foldQuantization = true}),
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each("Dequantize")));
}

TEST(Folds, LeavesWhatIsRandomAmongTheCards) {
    using namespace piece;
    const ModelPtr model = onnxModel(input("x", "2") + weight("w", "2") + node("Bernoulli", "w", "coin") +
                                     node("Neg", "w", "minus") + node("Sum", "x,coin,minus", "y") + output("y"));
    EXPECT_THAT(foldedAs(Fold::Constant, model, {.foldConstants = true}), testing::ElementsAre("Neg"));
}

}  // namespace
}  // namespace netloupe::test
