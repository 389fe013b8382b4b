#include "tests/app/command_runner.h"
#include "tests/support/flat_files.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

class RealValueCommands : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(RealValueCommands, TensorShowsEachReadingOrTheChosenOne) {
    using namespace piece;
    const std::string path =
        folder.write("m.onnx", onnxBytes(codes("w", "1", "2") + reals("s", "", "0.5") + reals("t", "", "100") +
                                         node("DequantizeLinear", "w,s", "a") + node("DequantizeLinear", "w,t", "b")));
    const Outcome all = runCommand({"tensor", path, "w", "--dequantize", "--json"});
    EXPECT_THAT(all.err, HasSubstr("has 2 readings"));
    EXPECT_EQ(all.json()["readings"][0]["max"], 1);
    EXPECT_EQ(all.json()["readings"][1]["max"], 200);
    EXPECT_EQ(runCommand({"tensor", path, "w", "--reading", "2", "--json"}).json()["max"], 200);
    EXPECT_THAT(runCommand({"tensor", path, "w"}).out, HasSubstr("real = 100 × q; used by to_b"));

    const std::string saved = folder.pathOf("w.npy");
    EXPECT_THAT(runCommand({"tensor", path, "w", "--dequantize", "-o", saved}), failsSaying("--reading"));
    EXPECT_THAT(runCommand({"tensor", path, "w", "--reading", "3"}), failsSaying("among 2 readings"));
    ASSERT_EQ(runCommand({"tensor", path, "w", "--reading", "2", "-o", saved}).status, 0);
    EXPECT_EQ(contentOf(saved).substr(128), littleEndian(200.0F));
}

TEST_F(RealValueCommands, TensorNeverPassesCodesOffAsRealValues) {
    const std::string path =
        folder.write("m.onnx", onnxBytes(piece::codes("w", "1,1", "2") + piece::node("MatMulInteger", "x,w", "y")));
    EXPECT_THAT(runCommand({"tensor", path, "w", "--dequantize"}), failsSaying("the scale of its codes is not known"));
    EXPECT_EQ(runCommand({"tensor", path, "w"}).status, 0);
}

TEST_F(RealValueCommands, DiffFailsIfItCannotTell) {
    const std::string lacking = folder.write("external.mnn", contentOf(fixturePath("mnn/external.mnn")));
    const std::string index = folder.write("model.safetensors.index.json",
                                           contentOf(fixturePath("safetensors/model.safetensors.index.json")));
    folder.write("model-00001-of-00002.safetensors",
                 contentOf(fixturePath("safetensors/model-00001-of-00002.safetensors")));
    for (const auto& [first, second] :
         {std::pair(lacking, lacking), {fixturePath("mnn/external.mnn"), lacking}, {index, index}}) {
        const Outcome outcome = runCommand({"diff", first, second});
        EXPECT_THAT(outcome, failsSaying("cannot tell"));
        EXPECT_THAT(outcome.out, testing::StartsWith("incomplete"));
        EXPECT_EQ(runCommand({"diff", first, second, "--json"}).json()["complete"], false);
    }
}

}  // namespace
}  // namespace netloupe::test
