#include "core/text/file_titles.h"

#include <gmock/gmock.h>

namespace netloupe::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> titlesFor(const std::vector<std::string>& paths) {
    return fileTitles(paths);
}

const std::string cachedRepository = "/home/a/.cache/hub/models--org--tiny-1.5b";

TEST(FileTitles, NameTheRepositoryOfACachedFile) {
    EXPECT_EQ(fileTitle(cachedRepository + "/snapshots/0123456789abcdef/onnx/m.onnx"), "org/tiny-1.5b · m.onnx");
    EXPECT_EQ(fileTitle(cachedRepository + "/blobs/fedcba9876543210"), "org/tiny-1.5b · fedcba9");
    EXPECT_EQ(fileTitle(cachedRepository + "/snapshots/0123456789abcdef/"), "org/tiny-1.5b");
    EXPECT_EQ(fileTitle(cachedRepository), "org/tiny-1.5b");
    EXPECT_EQ(fileTitle("/hub/models--gpt2/snapshots/01/m.bin"), "gpt2 · m.bin");
    EXPECT_EQ(fileTitle("/work/models--old/m.onnx"), "m.onnx");
}

TEST(FileTitles, TellRevisionsAndPartsOfOneRepositoryApart) {
    EXPECT_THAT(
        titlesFor({cachedRepository + "/snapshots/aaaaaaaaaa/m.bin", cachedRepository + "/snapshots/bbbbbbbbbb/m.bin"}),
        ElementsAre("org/tiny-1.5b · aaaaaaa/m.bin", "org/tiny-1.5b · bbbbbbb/m.bin"));
    EXPECT_THAT(
        titlesFor({cachedRepository + "/snapshots/aa/unet/m.bin", cachedRepository + "/snapshots/aa/vae/m.bin"}),
        ElementsAre("org/tiny-1.5b · unet/m.bin", "org/tiny-1.5b · vae/m.bin"));
}

TEST(FileTitles, AddOnlyTheFoldersThatDiffer) {
    EXPECT_THAT(titlesFor({"/r/one/out/m.onnx", "/r/two/out/m.onnx", "/r/other.onnx"}),
                ElementsAre("one/…/m.onnx", "two/…/m.onnx", "other.onnx"));
    EXPECT_THAT(titlesFor({"/a/x/m", "/b/x/m", "/a/y/m", "/m"}), ElementsAre("a/x/m", "b/x/m", "y/m", "m"));
    EXPECT_THAT(titlesFor({"/a/m", "/a/m", "/", "/line\nbreak"}), ElementsAre("m", "m", "/", "line\\nbreak"));
}

}  // namespace
}  // namespace netloupe::test
