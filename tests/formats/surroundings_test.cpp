#include <fmt/format.h>

#include "formats/registry.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {

namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

/// What the real program does when something around it is amiss.
class Surroundings : public testing::Test {
protected:
    void SetUp() override { SKIP_ON_WINDOWS("a shell"); }

    /// All that a shell script prints, and its status. It starts in `folder`, and can name $netloupe, $sample and
    /// $fixtures.
    std::string transcriptOf(const std::string& script) const {
        const std::string whole =
            fmt::format("netloupe=$0 sample=$1 fixtures=$2; cd \"$3\"; ( ({}) 2>&1; echo \"exit $?\") | cat", script);
        return outputOf("sh", {"-c", whole, programPath, samplePath, fixturePath(""), folder.pathOf("")});
    }

    static testing::Matcher<std::string> endsSaying(const std::string& why) {
        return AllOf(HasSubstr(why), EndsWith("exit 2\n"));
    }

    TemporaryFolder folder;
};

TEST_F(Surroundings, ADeletedWorkingFolderIsNamed) {
    folder.write("model.onnx", contentOf(samplePath));
    const std::string start = R"(mkdir gone; cd gone; rmdir ../gone; "$netloupe" )";
    for (const char* command : {"info ../model.onnx", "info .", R"(export "$sample" -o out.svg)",
                                R"(info "$sample" --profile ../model.onnx)"}) {
        EXPECT_THAT(transcriptOf(start + command), endsSaying("working directory has been deleted")) << command;
    }
    EXPECT_THAT(transcriptOf(start + R"(info "$sample")"), EndsWith("exit 0\n"));
}

TEST_F(Surroundings, EveryWriterSaysWhyItCouldNotWrite) {
    for (const char* command :
         {R"(export "$sample" -o out.png)", R"(export "$sample" -o out.svg)", R"(export "$sample" -o out.pdf)",
          R"(export "$sample" -o out.dot)", R"(export "$sample" -o out.json)", R"("$sample" --screenshot out.png)",
          R"(tensor "$fixtures/numpy/fortran.npy" array -o out.npy)",
          R"(extract "$sample" --scope mixed -o out.onnx)"}) {
        // ThreadSanitizer writes a temporary file, if it can, before the program starts.
        EXPECT_THAT(transcriptOf(fmt::format(R"(ulimit -f 0; TMPDIR=absent "$netloupe" {})", command)),
                    endsSaying(": File too large"))
            << command;
    }
    EXPECT_EQ(transcriptOf("ls -A"), "exit 0\n");
    EXPECT_THAT(transcriptOf(R"("$netloupe" info "$sample" >/dev/full)"),
                endsSaying("standard output: No space left on device"));
}

TEST_F(Surroundings, APipeIsWrittenToAndNotReplaced) {
    EXPECT_THAT(
        transcriptOf(
            R"(mkfifo out.dot; timeout 60 cat out.dot >copy & "$netloupe" export "$sample" -o out.dot; wait; test -p out.dot)"),
        EndsWith("exit 0\n"));
    EXPECT_THAT(contentOf(folder.pathOf("copy")), HasSubstr("digraph"));
}

TEST_F(Surroundings, UnpackingUsesTheChosenTemporaryFolder) {
    const std::string command = R"( "$netloupe" info "$fixtures/packed/model.ms.gz" >/dev/null)";
    EXPECT_THAT(transcriptOf("TMPDIR=absent" + command), endsSaying("unpacked in absent: No such file"));
    EXPECT_EQ(transcriptOf("TMPDIR=." + command + " && ls -A"), "exit 0\n");
}

TEST_F(Surroundings, PathsNeedNotBeUtf8) {
    folder.write("caf\xE9/m\xFF.onnx", contentOf(samplePath));
    for (const char* command : {"info m\xFF.onnx --json", "info .", "info \"file://$PWD/m%FF.onnx\"",
                                "diff m\xFF.onnx m\xFF.onnx", "export m\xFF.onnx -o \xFE.svg",
                                "extract m\xFF.onnx --scope mixed -o \xFE.onnx", "m\xFF.onnx --screenshot \xFE.png"}) {
        EXPECT_THAT(transcriptOf(std::string("cd caf\xE9; \"$netloupe\" >/dev/null ") + command), EndsWith("exit 0\n"))
            << command;
    }
    EXPECT_EQ(transcriptOf("cd caf\xE9; LC_ALL=C ls"), "m\xFF.onnx\n\xFE.onnx\n\xFE.png\n\xFE.svg\nexit 0\n");
    EXPECT_THAT(transcriptOf("cd caf\xE9; \"$netloupe\" m\xFF.onnx --screenshot m\xFF.onnx"),
                endsSaying("the model itself"));
}

TEST_F(Surroundings, TextInAWideEncodingIsNamed) {
    const auto widened = [](std::string_view before, std::string_view after) {
        std::string text;
        for (const char character : std::string_view("ir_version: 8 graph { name: 'main' }")) {
            text += fmt::format("{}{}{}", before, character, after);
        }
        return text;
    };
    const std::string zero(1, 0);
    EXPECT_THAT(loadBytes("\xFF\xFE" + widened("", zero)).error().cause, HasSubstr("UTF-16LE"));
    EXPECT_THAT(loadBytes(widened(zero, ""), formatWithId("onnx")).error().cause, HasSubstr("UTF-16BE"));
    EXPECT_THAT(loadBytes(widened("", zero + zero + zero)).error().cause, HasSubstr("UTF-32LE"));
    folder.write("trace.json", "\xFE\xFF" + widened(zero, ""));
    EXPECT_THAT(transcriptOf(R"("$netloupe" info "$sample" --profile trace.json)"),
                endsSaying("trace.json: this is text in UTF-16BE"));
}

// Sanitisers reserve terabytes.
#ifndef NETLOUPE_IS_SANITIZED
TEST_F(Surroundings, LackOfMemoryIsNamedAtEveryStage) {
    const auto under = [&](int mebibytes, const std::string& command) {
        return transcriptOf(
            fmt::format(R"(ulimit -v {}; timeout 60 "$netloupe" {} >/dev/null)", mebibytes * 1024, command));
    };
    // Below this, the system cannot even load the program.
    int least = 32;
    while (least < 1024 && under(least, "--version") != "exit 0\n") {
        least += 4;
    }
    for (const char* command : {R"(export "$sample" -o out.png)", R"("$sample" --screenshot out.png)"}) {
        for (int more = 0; more < 64; more += 4) {
            EXPECT_THAT(under(least + more, command),
                        testing::AnyOf(EndsWith("exit 0\n"), endsSaying("not enough memory")))
                << command << " with " << least + more << " MiB";
        }
    }
}
#endif

}  // namespace

}  // namespace netloupe::test
