#include "tests/app/command_runner.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

TEST(TensorCommand, GivesIntegersUnlessAskedToDequantize) {
    const std::string model = fixturePath("megengine/quantised_v2.mge");
    const nlohmann::json stored = runCommand({"tensor", model, "u8", "--json"}).json();
    EXPECT_EQ(stored["dtype"], "uint8");
    EXPECT_EQ(stored["first"].dump(), "[94,96,98,100,102,104,106,108,110]");
    const nlohmann::json real = runCommand({"tensor", model, "u8", "--json", "--dequantize"}).json();
    EXPECT_EQ(real["dtype"], "float32");
    EXPECT_EQ(real["min"], -3);
    EXPECT_EQ(real["mean"], 1);
    EXPECT_THAT(runCommand({"tensor", model, "u8"}).out, testing::HasSubstr("real = 0.5 × (q − 100)"));
}

TEST(TensorCommand, WritesNpy) {
    const TemporaryFolder folder;
    ASSERT_EQ(runCommand({"tensor", samplePath, "head.axes", "-o", folder.pathOf("t.npy")}).status, 0);
    EXPECT_EQ(contentOf(folder.pathOf("t.npy")).substr(128), littleEndian(std::int64_t{1}));
}

TEST(TensorCommand, SaysWhyThereAreNoValues) {
    EXPECT_THAT(runCommand({"tensor", samplePath, "image"}), failsSaying("not stored"));
    EXPECT_THAT(runCommand({"tensor", samplePath, "@99999"}), failsSaying("sample.onnx"));
}

}  // namespace
}  // namespace netloupe::test
