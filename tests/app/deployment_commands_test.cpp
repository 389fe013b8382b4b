#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

class DeploymentCommands : public testing::Test {
protected:
    Outcome run(const std::string& line) const { return runCommand(wordsOfCommand(line, folder)); }

    std::string picture(const std::string& line) const {
        const Outcome outcome = run("export -o OUT.svg " + line);
        return outcome.status == 0 ? contentOf(folder.pathOf("OUT.svg")) : outcome.err;
    }

    TemporaryFolder folder;
    const std::string original = "fixtures/recordings/net.onnx ";
    const std::string recordings =
        " --activations fixtures/recordings/net.npz --activations fixtures/recordings/qdq_bad_scale.npz";
};

TEST_F(DeploymentCommands, InfoGivesAPeakOnlyIfAllSizesAreKnown) {
    threeLayersIn(folder, "OUT.onnx");
    const nlohmann::json open = run("info --json OUT.onnx").json()["totals"];
    EXPECT_EQ(open["macs_formula"], "21*batch");
    EXPECT_EQ(open["learned_parameters"], 21);
    EXPECT_EQ(open["peak_activation_uncounted_values"], 4);
    EXPECT_FALSE(open.contains("peak_activation_bytes"));
    EXPECT_EQ(run("info --json OUT.onnx --dim batch=2").json()["totals"]["peak_activation_bytes"], 2 * 4 * (3 + 5));
    EXPECT_THAT(run("info --memory OUT.onnx --dim batch=2").out, HasSubstr("MatMul to_y, step 3 of 3"));
}

TEST_F(DeploymentCommands, CostsHaveSharesAndSaveWithoutFalseZeros) {
    threeLayersIn(folder, "OUT.onnx");
    EXPECT_THAT(run("info OUT.onnx --dim batch=1 --costs node").out, HasSubstr("71.4%"));
    EXPECT_THAT(run("info OUT.onnx --costs node --csv").out,
                HasSubstr("\r\n\"to_y\",\"MatMul\",1,15,71.4286,60,71.4286,,,,,,\r\n"));
}

TEST_F(DeploymentCommands, InfoListsIslandsLacksAndRecordedValues) {
    folder.write("OUT.txt", "Conv\nRelu\nGemm\nFlatten\nGlobalAveragePool\n");
    const nlohmann::json json =
        run("info --json " + original + "--supported OUT.txt --activations fixtures/recordings/qdq.npz").json();
    EXPECT_EQ(json["support"]["pieces"], 2);
    EXPECT_EQ(json["support"]["unsupported"][0]["type"], "Add");
    EXPECT_THAT(json["activations"]["unmatched"], testing::Contains("image_QuantizeLinear_Output"));
    const std::size_t result = json["graphs"][0]["outputs"][0];
    EXPECT_EQ(json["graphs"][0]["values"][result]["recorded"]["nans"], 0);
    EXPECT_EQ(run("info --json fixtures/recordings/qdq.onnx").json()["float_islands"][0]["layers"][0], "fourth");
}

TEST_F(DeploymentCommands, DiffNamesTheLayerWhereActivationsFall) {
    const std::string both = "diff " + original + "fixtures/recordings/qdq_bad_scale.onnx";
    EXPECT_THAT(run(both + recordings).out, testing::ContainsRegex("falls most at +third"));
    EXPECT_LT(run(both + recordings + " --json").json()["layers"][2]["activation"]["sqnr_db"], 3);
    EXPECT_THAT(run(both + " --activations fixtures/recordings/net.npz"), failsSaying("twice"));
}

TEST_F(DeploymentCommands, PicturesTakeEachColouring) {
    const std::string against = original + "--heat error --against fixtures/recordings/qdq_bad_scale.onnx";
    EXPECT_THAT(picture(against), testing::AllOf(HasSubstr("SQNR of weights"), HasSubstr(">0.0 dB<")));
    EXPECT_THAT(picture(against + recordings), HasSubstr("SQNR of activations"));
    EXPECT_THAT(picture("fixtures/recordings/qdq.onnx --heat precision"), HasSubstr("float32 or wider"));
    folder.write("OUT.csv", "node,ms,<on>\nthird,12.75,<b>\n");
    EXPECT_THAT(picture(original + "--node-data OUT.csv"), HasSubstr(">12.75<"));
    EXPECT_THAT(picture(original + "--node-data OUT.csv --heat data:<on>"),
                testing::AllOf(HasSubstr("&lt;b"), testing::Not(HasSubstr("<b>"))));
    EXPECT_THAT(picture(original + "--node-data OUT.csv --heat data:s"), HasSubstr("no column 's', only 'ms'"));
    EXPECT_THAT(picture(original + "--heat error"), HasSubstr("needs --against"));
    EXPECT_THAT(picture(original + "--heat cost"), HasSubstr("--heat takes"));
}

TEST_F(DeploymentCommands, AnExportSparesTheUsersOwnFigures) {
    folder.write("OUT.json", R"({"third": 1})");
    EXPECT_THAT(run("export " + original + "--node-data OUT.json -o OUT.json"),
                failsSaying("one of the files that are read"));
}

}  // namespace
}  // namespace netloupe::test
