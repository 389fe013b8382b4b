#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"

namespace netloupe::test {
namespace {

class DiffCommand : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(DiffCommand, DiffTellsByItsStatus) {
    EXPECT_EQ(runCommand({"diff", threeLayersIn(folder, "a.onnx"), threeLayersIn(folder, "b.onnx")}).status, 0);
    const Outcome outcome =
        runCommand({"diff", threeLayersIn(folder, "a.onnx"), threeLayersIn(folder, "c.onnx", 0.5), "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.json()["nodes"]["changed"][0]["a"]["node"], 2);
    EXPECT_EQ(outcome.json()["weights"][0]["max_abs_difference"], 0.5);
    EXPECT_THAT(runCommand({"diff", threeLayersIn(folder, "a.onnx"), folder.pathOf("gone.onnx")}),
                failsSaying("gone.onnx"));
}

}  // namespace
}  // namespace netloupe::test
