#include "core/diagram/picking.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

std::vector<std::string> rowTexts(const Box& box) {
    std::vector<std::string> texts;
    std::ranges::transform(box.rows, std::back_inserter(texts),
                           [](const Row& row) { return row.label + ' ' + row.text; });
    return texts;
}

const std::string reshapingGraph = R"(
    input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_param: "batch" } dim { dim_value: 2 } } } } }
    initializer { name: "w" data_type: 1 dims: [2, 2] float_data: [1, 2, 3, 4] }
    node { op_type: "Constant" output: "s" attribute { name: "value_ints" type: INTS ints: [1, -1] } }
    node { op_type: "Gemm" name: "dense" input: ["x", "w"] output: "m" attribute { name: "transB" type: INT i: 1 } }
    node { op_type: "Reshape" input: ["m", "s"] output: "y" }
    output { name: "y" })";

TEST(Diagram, FoldsWeightsAndConstantsIntoCards) {
    const ScenePtr scene = sceneOf(onnxModel(reshapingGraph));
    ASSERT_THAT(boxTitles(*scene), ElementsAre("x", "Gemm", "Reshape", "y"));
    EXPECT_THAT(rowTexts(scene->boxes[1]), ElementsAre("B 2×2"));
    EXPECT_THAT(rowTexts(scene->boxes[2]), ElementsAre("shape = [1, -1]"));
    EXPECT_THAT(scene->boxes[2].folded, ElementsAre(NodeId{0}));
    ASSERT_EQ(scene->labels.size(), 1);
    EXPECT_EQ(*scene->edges[scene->labels[0].edge].label, "batch×2");
}

TEST(Diagram, ShowsNamesAndAttributesOnRequest) {
    const ScenePtr scene =
        sceneOf(onnxModel(reshapingGraph), {.showWeights = false, .showAttributes = true, .showNames = true});
    EXPECT_THAT(rowTexts(scene->boxes[1]), ElementsAre(" dense", "transB = 1"));
}

TEST(Diagram, GivesABoxToConstantsThatNoCardCanHold) {
    const ScenePtr scene = sceneOf(onnxModel(R"(
        node { op_type: "Constant" output: "unused" attribute { name: "value_int" type: INT i: 1 } }
        node { op_type: "Constant" output: "c" attribute { name: "value_int" type: INT i: 2 } }
        output { name: "c" })"));
    EXPECT_THAT(boxTitles(*scene), ElementsAre("Constant", "Constant", "c"));
    EXPECT_EQ(scene->edges.size(), 1);
}

TEST(Diagram, DrawsOneEdgeForAValueUsedTwiceAndTwoForTwoValues) {
    const ScenePtr scene = sceneOf(onnxModel(R"(
        input { name: "x" }
        node { op_type: "Split" input: "x" output: ["a", "b"] }
        node { op_type: "Sum" input: ["a", "b", "a"] output: "y" })"));
    ASSERT_EQ(scene->edges.size(), 3);
    EXPECT_NE(scene->edges[1].path.start().x, scene->edges[2].path.start().x);
}

TEST(Diagram, ShowsOuterValuesAsInputsOfASubgraphAndEdgesIntoItsNode) {
    const ModelPtr model = onnxModel(R"(
        input { name: "c" } input { name: "x" }
        initializer { name: "w" data_type: 1 float_data: 2 }
        node { op_type: "If" input: "c" output: "y" attribute { name: "then_branch" type: GRAPH g {
            node { op_type: "Mul" input: ["x", "w"] output: "t" } output { name: "t" } } } })");
    EXPECT_EQ(sceneOf(model)->edges.size(), 2);
    const ScenePtr branch = sceneOf(model, {}, GraphId{1});
    EXPECT_THAT(boxTitles(*branch), UnorderedElementsAre("x", "Mul", "t"));
    EXPECT_THAT(rowTexts(branch->boxes[branch->boxOfMember[0]]), ElementsAre("B = 2"));
}

TEST(Diagram, KeepsLabelsClearOfBoxesAndOneAnother) {
    for (const Direction direction : {Direction::Down, Direction::Right}) {
        const ScenePtr scene = sceneOf(loaded(loadModel(samplePath)), {.direction = direction});
        EXPECT_EQ(scene->labels.size(), scene->graph().nodes.size() + 1);
        for (const EdgeLabel& label : scene->labels) {
            ASSERT_THAT(scene->boxIndex.within(label.rect), testing::IsEmpty());
            ASSERT_EQ(scene->labelIndex.within(label.rect).size(), 1);
        }
    }
}

TEST(Diagram, PicksBoxesRowsAndEdges) {
    const ScenePtr scene = sceneOf(onnxModel(reshapingGraph));
    const Rect card = scene->boxes[1].rect;
    EXPECT_EQ(pick(*scene, {card.centre().x, card.y + 5}, 4), (Hit{.box = 1}));
    EXPECT_EQ(pick(*scene, {card.centre().x, card.bottom() - 10}, 4), (Hit{.box = 1, .row = 0}));
    EXPECT_EQ(pick(*scene, {card.centre().x + 3, card.bottom() + 10}, 4), (Hit{.edge = 1}));
    EXPECT_EQ(pick(*scene, {card.centre().x + 8, card.bottom() + 10}, 4), Hit{});
}

}  // namespace
}  // namespace netloupe::test
