#include <thread>

#include "core/model/file_source.h"
#include "core/platform/folder_listing.h"
#include "core/platform/replacement_file.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

TEST(Paths, NamesThatWindowsTakesForSomethingElseAreKnown) {
    for (const char* name : {"C:w.bin", "C:/w.bin", R"(\\host\share\w)", "//host/share/w", R"(\w)", "w.bin:stream",
                             "NUL", "a/nul.bin", R"(a\Com1 .txt)", "LPT²", "conin$", ".. /w", "w.", "a./w"}) {
        EXPECT_TRUE(platform::isSpecialOnWindows(name)) << name;
    }
    for (const char* name :
         {"w.bin", "./a/../w", R"(a\w.bin)", "null", "conv1.bin", "com10", "com", ".hidden", "权重"}) {
        EXPECT_FALSE(platform::isSpecialOnWindows(name)) << name;
    }
}

TEST(Paths, KeepTheirSlashesAndAShareItsTwo) {
    EXPECT_EQ(platform::normalText("a/./b/../c"), "a/c");
    EXPECT_EQ(platform::normalText(R"(a\b)"), platform::isWindows ? "a/b" : R"(a\b)");
    EXPECT_EQ(platform::normalText("//host/share/a/../b"), platform::isWindows ? "//host/share/b" : "/host/share/b");
}

void replaceContent(const std::string& path, std::string_view content) {
    ReplacementFile file(path);
    file.append(std::as_bytes(std::span(content)));
    file.commit();
}

TEST(Paths, MayBeLongAndInAnyScript) {
    const TemporaryFolder folder;
    const std::string inner = std::string(120, 'a') + "/模型😀/" + std::string(120, 'b');
    const std::string path = folder.write(inner + "/权重.bin", "old");

    replaceContent(path, "new");

    EXPECT_EQ(ByteRange(openFile(path)->openSideFile("权重.bin")).readAll(), "new");
    EXPECT_EQ(platform::textOf(platform::listFolderTree(folder.pathOf(""), 10).entries.back().path), path);
}

TEST(Paths, AFileThatHasBeenReadCanSoonBeReplaced) {
    const TemporaryFolder folder;
    const std::string path = folder.write("model", "old");
    const ByteRange bytes(openFile(path));
    ASSERT_EQ(bytes.readAll(), "old");

    bool isReplaced = false;
    for (int tries = 0; tries < 1000 && !isReplaced; ++tries) {
        try {
            replaceContent(path, "new");
            isReplaced = true;
        } catch (const std::system_error&) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    EXPECT_EQ(contentOf(path), "new");
}

}  // namespace
}  // namespace netloupe::test
