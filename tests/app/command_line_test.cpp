#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(CommandLine, InfoDescribesAModel) {
    const Outcome info = runCommand({"info", samplePath});
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.out, HasSubstr("image  float32[1,3,128,128]"));
    EXPECT_THAT(info.out, ContainsRegex("Conv +14\n"));
}

TEST(CommandLine, JsonKeepsEveryValueExact) {
    const TemporaryFolder folder;
    const std::string path = folder.write(
        "m.onnx", onnxBytes(R"(
        initializer { name: "w" data_type: 1 dims: 3 float_data: [1, 2, 3] }
        node { op_type: "Gemm" name: "bad\xff" input: ["w", ""] output: "y"
            attribute { name: "alpha" type: FLOAT f: 1 }
            attribute { name: "big" type: INTS ints: [9007199254740992, 9007199254740993] }
            attribute { name: "floats" type: FLOATS floats: [0.1, nan, -inf] } })",
                            R"(metadata_props { key: "k" value: "1" } metadata_props { key: "k" value: "2" })"));
    const nlohmann::json json = runCommand({"info", "--json", path}).json();
    const nlohmann::json& node = json["graphs"][0]["nodes"][0];
    EXPECT_EQ(node["name"], "bad\uFFFD");
    EXPECT_EQ(node["inputs"].dump(), "[0,null]");
    EXPECT_EQ(node["attributes"]["big"].dump(), R"([9007199254740992,"9007199254740993"])");
    EXPECT_EQ(node["attributes"]["floats"].dump(), R"([0.1,"nan","-inf"])");
    EXPECT_EQ(node["defaulted"].dump(), R"(["alpha"])");
    EXPECT_EQ(json["metadata"].size(), 2);
    EXPECT_EQ(json["totals"]["parameters"], 3);
    EXPECT_EQ(json["graphs"][0]["values"][0]["data"], "present");
}

TEST(CommandLine, ErrorsNameTheFileAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT(runCommand({"info", folder.pathOf("absent.onnx")}), failsSaying("absent.onnx: "));
    EXPECT_THAT(runCommand({"info", folder.write("empty.onnx", "")}), failsSaying("empty.onnx: the file is empty"));
    EXPECT_THAT(runCommand({"info", folder.write("notes.onnx", "some notes")}), failsSaying("at byte offset 0"));
    EXPECT_THAT(runCommand({"info", samplePath, "--graph", "other"}), failsSaying("sample.onnx: "));
}

TEST(CommandLine, WrongArgumentsPointToTheHelp) {
    EXPECT_THAT(runCommand({"info"}), failsSaying("FILE is missing\nTry 'netloupe info --help'"));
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
