#include <gmock/gmock.h>

#include "formats/containers/archive_reader.h"
#include "formats/containers/zip_writer.h"

namespace netloupe::test {
namespace {

std::string zipWithEmptyFile(const std::string& name) {
    std::string bytes;
    ZipWriter writer([&](std::span<const std::byte> more) {
        bytes.append(reinterpret_cast<const char*>(more.data()), more.size());
    });
    writer.startFile(name);
    writer.finish();
    return bytes;
}

TEST(ArchiveNames, MayBeInAnyScript) {
    const std::string name = "模型/poids é.npy";
    const std::string bytes = zipWithEmptyFile(name);

    // Without this flag, other programs take the name for one in a code page of DOS.
    constexpr std::size_t upperFlags = 7;
    constexpr char isUtf8 = 8;
    EXPECT_NE(bytes[upperFlags] & isUtf8, 0);
    EXPECT_THAT(bytes, testing::HasSubstr(name));
    EXPECT_EQ(ArchiveReader(ByteRange::holding(bytes), ArchiveReader::Zip).next().value().name, name);
}

TEST(ArchiveNames, ThatCannotBeReadDoNotHideTheirFiles) {
    std::string bytes = zipWithEmptyFile("é.npy");
    bytes[bytes.find("é.npy")] = '\xff';
    bytes[bytes.rfind("é.npy")] = '\xff';

    const auto entry = ArchiveReader(ByteRange::holding(bytes), ArchiveReader::Zip).next();
    ASSERT_TRUE(entry);
    EXPECT_NE(entry->name, "");
}

}  // namespace
}  // namespace netloupe::test
