#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

class InfoCommand : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(InfoCommand, InfoDescribesAModel) {
    const Outcome info = runCommand({"info", samplePath});
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.out, HasSubstr("image  float32[1,3,128,128]"));
    EXPECT_THAT(info.out, testing::ContainsRegex("Conv +14\n"));
}

TEST_F(InfoCommand, InfoMarksInferredShapesAndTakesSizes) {
    const std::string path = threeLayersIn(folder, "m.onnx");
    EXPECT_EQ(runCommand({"info", path, "--json"}).json()["totals"]["macs_uncounted_nodes"], 2);
    const nlohmann::json json = runCommand({"info", path, "--json", "--dim", "batch=4"}).json();
    EXPECT_EQ(json["totals"]["macs"], 4 * (6 + 15));
    EXPECT_EQ(json["graphs"][0]["values"].back()["shape"], nlohmann::json({4, 5}));
    EXPECT_EQ(json["graphs"][0]["values"].back()["inferred"], true);
    EXPECT_THAT(runCommand({"info", path, "--input", "z=1x2"}), failsSaying("'z'"));
    EXPECT_THAT(runCommand({"info", path, "--dim", "batch=many"}), failsSaying("many"));
}

TEST_F(InfoCommand, JsonKeepsEveryValueExact) {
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

}  // namespace
}  // namespace netloupe::test
