#include "core/tensor/elements.h"
#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

class ExtractCommand : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(ExtractCommand, ExtractTakesTheWeightsAndSparesTheSource) {
    const std::string path = threeLayersIn(folder, "m.onnx", 7);
    ASSERT_EQ(runCommand({"extract", path, "--from", "a", "--to", "y", "-o", folder.pathOf("part.onnx")}).status, 0);
    const ModelPtr part = loaded(loadModel(folder.pathOf("part.onnx")));
    const Graph& graph = part->graphs[0];
    EXPECT_EQ(graph.nodes.size(), 2);
    EXPECT_THAT(namesOf(graph, graph.inputs), ElementsAre("a"));
    EXPECT_EQ(allNumbers(*valueNamed(graph, "w2").tensor).back(), 21);
    EXPECT_THAT(runCommand({"extract", path, "--from", "y", "--to", "a", "-o", folder.pathOf("no.onnx")}),
                failsSaying("depends on 'y'"));
    EXPECT_THAT(runCommand({"extract", path, "--to", "a", "-o", path}), failsSaying("the model itself"));
    EXPECT_EQ(contentOf(path), onnxBytes(threeLayers(7)));
}

}  // namespace
}  // namespace netloupe::test
