#include <fmt/format.h>

#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

/// The operators of a model whose main graph chooses between two branches, of which "yes" calls the function "Body".
struct BranchingModel {
    std::string inMain = "Abs";
    std::string inYes = "Neg";
    std::string inNo = "Exp";
    std::string inBody = "Sin";
    std::string yesAttribute = "then_branch";
    std::string noAttribute = "else_branch";
};

class DiffGraph : public testing::Test {
protected:
    std::string fileOf(const std::string& name, const BranchingModel& model) const {
        const std::string graph =
            fmt::format(R"(
            name: "main" input {{ name: "x" }} output {{ name: "y" }}
            node {{ name: "first" op_type: "{}" input: "x" output: "a" }}
            node {{ name: "choice" op_type: "If" input: "x" output: "y"
              attribute {{ name: "{}" type: GRAPH g {{ name: "yes" output {{ name: "u" }}
                node {{ name: "one" op_type: "{}" input: "a" output: "t" }}
                node {{ name: "call" op_type: "Body" domain: "own" input: "t" output: "u" }} }} }}
              attribute {{ name: "{}" type: GRAPH g {{ name: "no" output {{ name: "v" }}
                node {{ name: "other" op_type: "{}" input: "a" output: "v" }} }} }} }})",
                        model.inMain, model.yesAttribute, model.inYes, model.noAttribute, model.inNo);
        const std::string function = fmt::format(R"(functions {{ name: "Body" domain: "own" input: "p" output: "q"
            node {{ name: "inner" op_type: "{}" input: "p" output: "q" }} }})",
                                                 model.inBody);
        return folder.write(name, onnxBytes(graph, function));
    }

    Outcome diff(const BranchingModel& changed, const std::string& graph) const {
        return runCommand({"diff", fileOf("a.onnx", {}), fileOf("b.onnx", changed), "--graph", graph});
    }

    TemporaryFolder folder;
};

TEST_F(DiffGraph, LeavesOutTheGraphsAroundAndBesideIt) {
    const BranchingModel changed{.inMain = "Tan", .inNo = "Log"};

    EXPECT_EQ(diff(changed, "yes").out, "no differences\n");
    EXPECT_EQ(diff(changed, "Body").status, 0);
    const Outcome beside = diff(changed, "no");
    EXPECT_EQ(beside.status, 1);
    EXPECT_THAT(beside.out, testing::HasSubstr("Log"));
    EXPECT_THAT(beside.out, testing::Not(testing::HasSubstr("Tan")));
}

TEST_F(DiffGraph, TakesInItsSubgraphsAndTheFunctionsThatItCalls) {
    EXPECT_EQ(diff({.inYes = "Cos"}, "main").status, 1);
    EXPECT_EQ(diff({.inBody = "Cos"}, "yes").status, 1);
    EXPECT_EQ(diff({.inBody = "Cos"}, "no").status, 0);
}

TEST_F(DiffGraph, PairsTheChosenGraphsWhereverTheyAre) {
    const BranchingModel swapped{.yesAttribute = "else_branch", .noAttribute = "then_branch"};

    EXPECT_EQ(diff(swapped, "main").status, 1);
    EXPECT_EQ(diff(swapped, "yes").out, "no differences\n");
}

TEST_F(DiffGraph, NamesTheFileThatLacksTheGraph) {
    EXPECT_THAT(runCommand({"diff", fileOf("a.onnx", {}), samplePath, "--graph", "yes"}),
                failsSaying("sample.onnx: no graph is named 'yes'"));
}

}  // namespace

}  // namespace netloupe::test
