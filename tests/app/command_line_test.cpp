#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

TEST(CommandLine, ErrorsNameTheFileAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT(runCommand({"info", folder.pathOf("absent.onnx")}), failsSaying("absent.onnx: "));
    EXPECT_THAT(runCommand({"info", folder.write("empty.onnx", "")}), failsSaying("empty.onnx: the file is empty"));
    EXPECT_THAT(runCommand({"info", folder.write("notes.onnx", "some notes")}), failsSaying("at byte offset 0"));
    EXPECT_THAT(runCommand({"info", samplePath, "--graph", "other"}), failsSaying("sample.onnx: "));
}

TEST(CommandLine, WrongArgumentsPointToTheHelp) {
    EXPECT_THAT(runCommand({"info"}), failsSaying("FILE is missing\nTry 'netloupe info --help'"));
    EXPECT_THAT(runCommand({"info", "a", "--graph"}), failsSaying("--graph takes GRAPH, and nothing follows it"));
    EXPECT_THAT(runCommand({"info", "a", "b"}), failsSaying("unexpected argument 'b'"));
    EXPECT_THAT(runCommand({"info", "--colour", samplePath}), failsSaying("colour"));
    EXPECT_THAT(runCommand({"export", samplePath, "-o", "x.png", "--theme", "pink"}), failsSaying("light|dark"));
    EXPECT_THAT(runCommand({"info", samplePath, "--format", "jpeg"}), failsSaying("no format 'jpeg'"));
}

TEST(CommandLine, HelpVersionAndDoubleDashWorkEverywhere) {
    EXPECT_THAT(runCommand({"--help"}).out, HasSubstr("export FILE"));
    EXPECT_THAT(runCommand({"export", "--help"}).out, HasSubstr("--direction"));
    EXPECT_EQ(runCommand({"info", "--version"}).out, "netloupe " NETLOUPE_VERSION "\n");
    EXPECT_THAT(runCommand({"info", "--", "--json"}), failsSaying("--json: "));
    EXPECT_THAT(runCommand({"formats"}).out, testing::StartsWith("onnx "));
}

}  // namespace
}  // namespace netloupe::test
