#include "app/render/heat.h"

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

TEST(Heat, APartlyCountedBoxLooksUncountedAndShowsTheRestAsABar) {
    const auto product = [](const std::string& name, const std::string& from, const std::string& to) {
        return "node { name: '" + name + "' op_type: 'MatMul' input: ['" + from + "', 'w'] output: '" + to + "' }";
    };
    const FindingsPtr findings =
        analyse(onnxModel(input("x", "64,4") + input("one", "1,4") + input("open", "n,4") + weight("w", "4,4") +
                          product("/a/p", "x", "a1") + product("/a/q", "a1", "a2") + product("/b/p", "one", "b1") +
                          product("/b/q", "open", "b2")));
    const ScenePtr scene = sceneOf(SceneRequest{findings->model, mainGraph, {}, {Grouping::Depth, 0}});
    const TintsPtr tints = heatOf(findings, Measure::Macs)(*scene);
    const Index whole = scene->boxOfMember[0];
    const Index partial = scene->boxOfMember[2];
    ASSERT_EQ(partial, scene->boxOfMember[3]);
    EXPECT_EQ(tints->boxes[partial], tints->keys.back().first);
    EXPECT_THAT(tints->keys.back().second, testing::StartsWith("1 node not counted"));
    EXPECT_EQ(tints->bars[partial], tints->keys.front().first);
    EXPECT_FALSE(tints->bars[whole].isValid());
}

}  // namespace
}  // namespace netloupe::test
