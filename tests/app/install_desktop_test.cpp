#include <QByteArray>

#include "core/platform/folder_listing.h"
#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class InstallDesktop : public testing::Test {
protected:
    void SetUp() override {
        SKIP_ON_WINDOWS("the menus of Linux");
        qputenv("XDG_DATA_HOME", folder.pathOf("data").c_str());
    }
    void TearDown() override { qunsetenv("XDG_DATA_HOME"); }

    std::string dataFile(const std::string& name) const { return contentOf(folder.pathOf("data/" + name)); }

    TemporaryFolder folder;
};

TEST_F(InstallDesktop, RegistersThisProgramAndCanBeUndone) {
    folder.write("data/applications/other.desktop",
                 "[Desktop Entry]\nType=Application\nName=Other\nExec=true\nMimeType=text/plain;\n");

    const Outcome installed = runCommand({"install-desktop"});

    EXPECT_EQ(installed.status, 0);
    EXPECT_EQ(installed.err, "");
    EXPECT_THAT(dataFile("applications/org.netloupe.Netloupe.desktop"),
                HasSubstr("\nExec=\"" + platform::programPath().string() + "\" -- %F\n"));
    EXPECT_THAT(dataFile("applications/mimeinfo.cache"), HasSubstr("application/x-onnx=org.netloupe.Netloupe.desktop"));
    EXPECT_THAT(dataFile("mime/globs2"), HasSubstr("application/x-gguf:*.gguf"));
    EXPECT_THAT(dataFile("icons/hicolor/scalable/apps/netloupe.svg"), HasSubstr("<svg"));

    EXPECT_EQ(runCommand({"install-desktop", "--undo"}).status, 0);

    for (const platform::FolderEntry& entry : platform::listFolderTree(folder.pathOf("data"), 1000).entries) {
        if (entry.kind == platform::FileKind::Regular) {
            EXPECT_THAT(lowerCase(contentOf(entry.path.string())), Not(HasSubstr("netloupe"))) << entry.path;
        }
    }
    EXPECT_THAT(dataFile("applications/mimeinfo.cache"), HasSubstr("other.desktop"));
}

TEST_F(InstallDesktop, SaysWhatItCannotWrite) {
    folder.write("data", "a file");

    EXPECT_THAT(runCommand({"install-desktop"}), failsSaying("org.netloupe.Netloupe.desktop"));
}

}  // namespace
}  // namespace netloupe::test
