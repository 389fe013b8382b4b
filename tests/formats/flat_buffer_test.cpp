#include <flatbuffers/flatbuffers.h>

#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

TEST(FlatBuffer, RefusesTablesThatShareTheirWayToAVastTree) {
    // An MNN loop whose many commands are all one operator, which is again such a loop.
    flatbuffers::FlatBufferBuilder builder;
    using Table = flatbuffers::Offset<void>;
    const auto table = [&](const auto& addFields) {
        const auto start = builder.StartTable();
        addFields();
        return Table(builder.EndTable(start));
    };
    const auto outputs = builder.CreateVector(std::vector{0});
    Table op = table([] {});
    for (int level = 0; level < 8; ++level) {
        const auto commands = builder.CreateVector(std::vector(50, table([&] { builder.AddOffset(4, op); })));
        const Table loop = table([&] { builder.AddOffset(16, commands); });
        op = table([&] {
            builder.AddElement<std::uint8_t>(6, 92, 0);
            builder.AddOffset(8, loop);
            builder.AddOffset(12, outputs);
        });
    }
    const auto operators = builder.CreateVector(std::vector{op});
    const auto names = builder.CreateVectorOfStrings({"a"});
    builder.Finish(table([&] {
        builder.AddOffset(10, operators);
        builder.AddOffset(18, names);
    }));
    const LoadResult result = loadBytes({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()});
    ASSERT_FALSE(result.has_value());
    EXPECT_THAT(result.error().cause, testing::HasSubstr("over and over"));
}

TEST(FlatBuffer, SaysWhereAVectorRunsPastTheEnd) {
    std::string file = flatBytes("mslite/mslite", "{allTensors: [{dims: [287454020]}]}");
    const std::size_t elements = file.find(littleEndian(287454020));
    const LoadResult result = loadBytes(file.replace(elements - 4, 4, littleEndian(1 << 30)));
    ASSERT_FALSE(result.has_value());
    EXPECT_THAT(result.error().cause, testing::HasSubstr("dims"));
    EXPECT_EQ(result.error().offset, elements);
}

}  // namespace
}  // namespace netloupe::test
