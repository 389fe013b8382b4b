#include <algorithm>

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

}  // namespace
}  // namespace netloupe::test
