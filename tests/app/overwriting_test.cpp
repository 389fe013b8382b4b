#include <csignal>
#include <filesystem>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

class Overwriting : public testing::Test {
protected:
    TemporaryFolder folder;
};

#ifndef _WIN32
TEST_F(Overwriting, AFullDiskLeavesTheOldFile) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    ASSERT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
    for (const char* name : {"g.png", "g.svg", "g.pdf", "g.dot"}) {
        const std::string path = folder.write(name, "old");
        const rlimit small{4000, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Outcome outcome = runCommand({"export", samplePath, "-o", path});
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_THAT(outcome, failsSaying("cannot write"));
        EXPECT_EQ(contentOf(path), "old");
    }
}
#endif

TEST_F(Overwriting, NeverWritesOverTheModel) {
    const std::string text = R"({"irVersion": 8, "graph": {"node": [{"opType": "Relu"}]}})";
    const std::string model = folder.write("model.json", text);
    EXPECT_THAT(runCommand({"export", model, "-o", folder.pathOf("./model.json")}), failsSaying("the model itself"));
    EXPECT_EQ(contentOf(model), text);
}

TEST_F(Overwriting, NeverWritesOverASideFile) {
    SKIP_ON_WINDOWS("symbolic links");
    const std::string side = folder.write("w.npy", "abcd");
    std::filesystem::create_symlink(side, folder.pathOf("link.svg"));
    const std::string model = folder.write("m.onnx", onnxBytes(R"(initializer { name: "w" data_type: 2 dims: 4
        data_location: EXTERNAL external_data { key: "location" value: "w.npy" } })"));
    EXPECT_THAT(runCommand({"tensor", model, "w", "-o", side}), failsSaying("weights of the model"));
    EXPECT_THAT(runCommand({"export", model, "-o", folder.pathOf("link.svg")}), failsSaying("weights of the model"));
    EXPECT_THAT(runCommand({"--screenshot", side, model}), failsSaying("weights of the model"));
    EXPECT_EQ(contentOf(side), "abcd");
}

TEST_F(Overwriting, NeverWritesOverAFileThatCannotBeRead) {
    const std::string damaged = folder.write("damaged.onnx", "abcd");
    EXPECT_THAT(runCommand({"--screenshot", damaged, "--compare", samplePath, damaged}),
                failsSaying("the model itself"));
    EXPECT_EQ(contentOf(damaged), "abcd");
}

TEST_F(Overwriting, FailureLeavesAnExistingFileAsItWas) {
    const std::string picture = folder.write("old.png", "old");
    EXPECT_THAT(runCommand({"export", samplePath, "-o", picture, "--groups", "none", "--scale", "16"}),
                failsSaying("would fit"));
    EXPECT_EQ(contentOf(picture), "old");
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("absent/x.svg")}), failsSaying("cannot write"));
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("x.bmp")}), failsSaying(".png"));
}

}  // namespace
}  // namespace netloupe::test
