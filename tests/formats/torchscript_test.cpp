#include <gmock/gmock.h>

#include "core/analysis/findings.h"
#include "tests/support/models.h"
#include "tests/support/script_archive.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ModelPtr scriptModel(const std::string& body, const std::string& parameters = "x: Tensor") {
    return loaded(loadScript("class Network(Module):\n  def forward(self, " + parameters + ") -> Tensor:\n" + body));
}

std::vector<std::string> callsIn(const Graph& graph) {
    std::vector<std::string> types;
    for (const Node& node : graph.nodes) {
        types.push_back(node.op->type);
    }
    return types;
}

TEST(TorchScript, ModulesBecomeScopesAndScalarsAttributes) {
    const ModelPtr model = loaded(loadModel(fixturePath("pytorch_script/traced.pt")));
    const Node& first = nodeOfType(model->graphs[0], "aten::_convolution");
    EXPECT_EQ(*first.scope, "stem.0");
    EXPECT_EQ(first.details->moduleClass, "Conv2d");
    EXPECT_EQ(attributeOf(*model, first, "stride"), "[1, 2]");
    EXPECT_THAT(namesOf(model->graphs[0], first.inputs), ElementsAre("image", "stem.0.weight", "stem.0.bias"));
}

TEST(TorchScript, ShapesAndCostsFollowFromTheInput) {
    const ModelPtr model = loaded(loadModel(fixturePath("pytorch_script/traced.pt")));
    const FindingsPtr findings = analyse(model, {{{"image", {{1}, {2}, {6}, {6}}}}});
    const Graph& graph = model->graphs[0];
    EXPECT_EQ(shapeText(*findings->shapes->typeOf(graph[graph.outputs[0]]).shape), "1×4");
    EXPECT_EQ(findings->shapes->work[0][0].macs, 4 * 4 * 3 * 12);
}

TEST(TorchScript, ABranchThatSettingsDecideIsLeftOut) {
    const ModelPtr model =
        scriptModel("    if self.training:\n      y = torch.neg(x)\n    else:\n      y = torch.abs(x)\n    return y\n");
    EXPECT_THAT(callsIn(model->graphs[0]), ElementsAre("aten::abs"));
}

TEST(TorchScript, ALoopCarriesWhatItAssignsAndAppendsTo) {
    const ModelPtr model = scriptModel(R"(    steps = annotate(List[Tensor], [])
    for i in range(n):
      x = torch.relu(x)
      _0 = torch.append(steps, x)
    return torch.stack(steps)
)",
                                       "x: Tensor, n: int");
    const Graph& graph = model->graphs[0];
    EXPECT_THAT(callsIn(graph), ElementsAre("prim::Loop", "aten::stack"));
    EXPECT_EQ(graph[graph.nodes[1].inputs[0]].producer, NodeId{0});
    EXPECT_THAT(callsIn(model->graphs[1]), ElementsAre("aten::relu", "aten::append"));
}

TEST(TorchScript, AStepThatOnlyARunKnowsIsNotTakenForOne) {
    const ModelPtr model = scriptModel("    return torch.slice(x, 0, None, None, n)\n", "x: Tensor, n: int");
    const FindingsPtr findings = analyse(model, {{{"x", Shape{Dimension{8}}}}});
    EXPECT_NE(typeText(findings->shapes->typeOf(model->graphs[0].values[2])), "float32[8]");
}

TEST(TorchScript, CodeThatCannotBeReadLeavesTheWeights) {
    for (const std::string& body :
         {std::string("    return torch.relu(x\n"), std::string("    return (self).forward(x)\n"),
          "    return " + std::string(500, '(') + '\n'}) {
        const ModelPtr model = scriptModel(body);
        EXPECT_THAT(warningCodes(*model), ElementsAre("unreadable-code"));
        EXPECT_THAT(model->warnings[0].message, HasSubstr("only the weights are shown"));
        EXPECT_EQ(valueNamed(model->graphs[0], "head.weight").tensor->elementCount(), 96);
    }
}

}  // namespace

}  // namespace netloupe::test
