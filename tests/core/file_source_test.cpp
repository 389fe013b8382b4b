#include "core/model/file_source.h"

#include <filesystem>

#include "core/model/errors.h"
#include "core/model/kept_file.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

std::ptrdiff_t openDescriptorCount() {
    return std::distance(std::filesystem::directory_iterator("/dev/fd"), {});
}

TEST(FileSource, StaysReadableWhenItsFileIsRenamedOrReplaced) {
    SKIP_ON_WINDOWS("files that stay open");
    const TemporaryFolder folder;
    const ByteRange bytes(openFile(folder.write("a", "first")));

    std::filesystem::rename(folder.pathOf("a"), folder.pathOf("b"));
    EXPECT_EQ(bytes.readAll(), "first");
    std::filesystem::rename(folder.write("c", "other"), folder.pathOf("b"));
    EXPECT_EQ(bytes.readAll(), "first");
}

TEST(FileSource, RefusesAFileThatWasOverwrittenInPlace) {
    const TemporaryFolder folder;
    const ByteRange bytes(openFile(folder.write("a", "first")));

    folder.write("a", "the second");
    EXPECT_THROW(bytes.readAll(), Error);
}

TEST(FileSource, KeepsFewFilesOpenAndNoneAfterwards) {
    SKIP_ON_WINDOWS("files that stay open");
    const TemporaryFolder folder;
    const std::ptrdiff_t before = openDescriptorCount();
    std::vector<ByteRange> files;
    for (std::size_t index = 0; index < 3 * KeptFile::mostKept; ++index) {
        files.emplace_back(openFile(folder.write(std::to_string(index), std::to_string(index))));
    }

    EXPECT_EQ(files.front().readAll(), "0");
    EXPECT_LE(openDescriptorCount(), before + static_cast<std::ptrdiff_t>(KeptFile::mostKept));
    files.clear();
    EXPECT_LE(openDescriptorCount(), before);
}

}  // namespace
}  // namespace netloupe::test
