#include "core/analysis/findings.h"
#include "core/analysis/summary.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

const std::string productInputs = input("x", "1,4") + weight("w", "4,4");

Cost mainCostOf(const std::string& graph, const std::string& more = {}) {
    return totalOf(analyse(onnxModel(productInputs + graph, more))->costs[0]);
}

std::string branchesOn(const std::string& condition) {
    return node("If", condition, "y",
                body("then_branch", node("MatMul", "x,w", "a") + output("a")) +
                    body("else_branch", node("MatMul", "x,w", "b") + node("MatMul", "b,w", "c") + output("c")));
}

TEST(InnerWork, OnlyANodeThatMayHaveProductsIsUncounted) {
    EXPECT_EQ(mainCostOf(node("Odd", "x", "y")).withoutMacs, 1);
    EXPECT_EQ(mainCostOf(node("RotaryEmbedding", "x,w,w", "y") + node("Hardmax", "x", "z")).withoutMacs, 0);
}

TEST(InnerWork, AFunctionCostsItsBodyForEachCall) {
    const std::string function = "functions { name: 'F' domain: 'own' input: ['a', 'b'] output: 'e' " +
                                 node("MatMul", "a,b", "c") + node("Odd", "c", "d") + node("Odd", "d", "e") + "}";
    const Cost cost =
        mainCostOf(node("F", "x,w", "y", "domain: 'own'") + node("F", "w,w", "z", "domain: 'own'"), function);
    EXPECT_EQ(cost.macs, 16 + 64);
    EXPECT_EQ(cost.withoutMacs, 4);
    EXPECT_EQ(cost.activationBytes, (4 + 16) * 4);
}

TEST(InnerWork, ABranchCostsTheArmThatIsTakenOrElseTheDearer) {
    const Cost open = mainCostOf(input("flag", "", 9) + branchesOn("flag"));
    EXPECT_EQ(open.macs, 32);
    EXPECT_EQ(open.withoutMacs, 0);
    EXPECT_EQ(mainCostOf("initializer { name: 'yes' data_type: 9 int32_data: 1 }" + branchesOn("yes")).macs, 16);
}

TEST(InnerWork, ALoopCostsItsRoundsOnlyIfTheyAreKnown) {
    const std::string loop = node("Loop", "rounds,,x", "y",
                                  body("body", input("i", "", 7) + input("go", "", 9) + "input { name: 'a' }" +
                                                   node("MatMul", "a,w", "b") + output("go") + output("b")));
    EXPECT_EQ(mainCostOf(integers("rounds", "", "5") + loop).macs, 5 * 16);
    const Cost open = mainCostOf(input("rounds", "", 7) + loop);
    EXPECT_EQ(open.macs, 0);
    EXPECT_EQ(open.withoutMacs, 1);
}

TEST(InnerWork, EachBranchCountsTheOuterWeightsThatItUsesAndTheWholeCountsThemOnce) {
    const FindingsPtr findings = analyse(onnxModel(productInputs + input("flag", "", 9) + branchesOn("flag")));
    for (std::size_t graph = 0; graph < 3; ++graph) {
        EXPECT_EQ(totalOf(findings->costs[graph]).parameters, 16);
        EXPECT_EQ(summarize(*findings->model, idAt<GraphId>(graph)).parameters, 16);
    }
    EXPECT_EQ(summarize(*findings->model).parameters, 16);
}

}  // namespace
}  // namespace netloupe::test
