#include "app/files/atomic_file.h"

#include <filesystem>

#include <gmock/gmock.h>

#include "core/model/errors.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

namespace fs = std::filesystem;

class AtomicFile : public testing::Test {
protected:
    static void writeText(const std::string& path, const std::string& text) {
        writeAtomically(path, [&](std::ostream& out) { out << text; });
    }

    std::ptrdiff_t fileCount() const { return std::distance(fs::directory_iterator(folder.pathOf("")), {}); }

    TemporaryFolder folder;
};

TEST_F(AtomicFile, KeepsTheOldContentUntilTheNewIsWhole) {
    const std::string path = folder.write("out", "old");
    const std::string large(200'001, 'n');

    writeAtomically(path, [&](std::ostream& out) {
        out << large << std::flush;
        EXPECT_EQ(contentOf(path), "old");
        out << '!';
    });

    EXPECT_TRUE(contentOf(path) == large + '!');
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(AtomicFile, LeavesNothingBehindWhenTheWriterGivesUp) {
    const auto giveUp = [](std::ostream& out) {
        out << "half" << std::flush;
        throw Cancelled();
    };

    EXPECT_THROW(writeAtomically(folder.pathOf("out"), giveUp), Cancelled);
    EXPECT_EQ(fileCount(), 0);
}

TEST_F(AtomicFile, WritesThroughLinksAndKeepsPermissions) {
    SKIP_ON_WINDOWS("symbolic links");
    const std::string target = folder.write("target", "old");
    const fs::perms permissions = fs::perms::owner_all | fs::perms::others_read;
    fs::permissions(target, permissions);
    fs::create_symlink("target", folder.pathOf("link"));
    fs::create_symlink("absent", folder.pathOf("dangling"));

    writeText(folder.pathOf("link"), "new");
    writeText(folder.pathOf("dangling"), "made");

    EXPECT_EQ(contentOf(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), permissions);
    EXPECT_EQ(contentOf(folder.pathOf("absent")), "made");
}

TEST_F(AtomicFile, RefusesAFolderAndAMissingFolder) {
    fs::create_directory(folder.pathOf("folder"));

    for (const char* name : {"folder", "absent/out"}) {
        EXPECT_THROW(writeText(folder.pathOf(name), "new"), Error) << name;
    }
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(AtomicFile, RefusesALoopOfLinks) {
    SKIP_ON_WINDOWS("symbolic links");
    fs::create_symlink("loop", folder.pathOf("loop"));

    EXPECT_THROW(writeText(folder.pathOf("loop"), "new"), Error);
    EXPECT_EQ(fileCount(), 1);
}

}  // namespace

}  // namespace netloupe::test
