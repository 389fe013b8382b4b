#include <gmock/gmock.h>

#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Pickle, KeepsPlainValuesAsMetadata) {
    EXPECT_EQ(*findAttribute(loaded(loadModel(fixturePath("megengine/checkpoint.pkl")))->metadata, "epoch")
                   ->as<std::int64_t>(),
              3);
}

TEST(Pickle, RunsNothing) {
    const TemporaryFolder folder;
    const LoadResult result = loadBytes(
        "\x80\x02"
        "cos\nmkdir\n(S'" +
        folder.pathOf("made") + "'\ntR.");
    EXPECT_THAT(result.error().cause, HasSubstr("it is a os.mkdir"));
    EXPECT_FALSE(std::filesystem::exists(folder.pathOf("made")));
}

TEST(Pickle, SurvivesCyclesSharingAndDepth) {
    EXPECT_THAT(loadBytes("\x80\x02]q\x01h\x01"
                          "a.")
                    .error()
                    .cause,
                HasSubstr("no tensor"));
    std::string doubling = "\x80\x02]";
    for (int level = 0; level < 200; ++level) {
        doubling += "2\x86";
    }
    EXPECT_THAT(loadBytes(doubling + '.').error().cause, HasSubstr("no tensor"));
    EXPECT_THAT(loadBytes("\x80\x02]" + std::string(200000, '\x85') + '.').error().cause, HasSubstr("nested"));
    EXPECT_EQ(loadBytes("\x80\x02K\x01R."s).error().offset, 4);
}

}  // namespace
}  // namespace netloupe::test
