#include <fmt/format.h>

#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string repeated(const std::string& piece, std::size_t count) {
    std::string all;
    for (; count > 0; --count) {
        all += piece;
    }
    return all;
}

/// A protobuf field of bytes, with a number below 16.
std::string delimited(int number, const std::string& bytes) {
    std::string field(1, static_cast<char>(number * 8 + 2));
    std::size_t size = bytes.size();
    for (; size > 127; size /= 128) {
        field += static_cast<char>(size % 128 + 128);
    }
    return field + static_cast<char>(size) + bytes;
}

std::string modelAround(const std::string& graph) {
    return "\x08\x08" + delimited(7, graph);
}

std::string checkpointOf(const std::string& instructions) {
    return "\x80\x02\x8a\nl\xfc\x9c\x46\xf9 j\xa8P\x19.M\xe9\x03.}." + instructions + ".].";
}

#ifdef NETLOUPE_IS_SANITIZED
// Sanitisers reserve terabytes, and take many times as long.
constexpr std::string_view caps;
#else
constexpr std::string_view caps = "ulimit -v 1572864; ulimit -t 20; ulimit -s 512;";
#endif

/// What the real program says, with 1.5 GiB of address space, 512 KiB of stack and 20 seconds of processor time.
std::string underCaps(const std::string& bytes, std::string command = "info") {
    const TemporaryFolder folder;

    folder.write("model", bytes);
    if constexpr (platform::isWindows) {
        // It has no such caps.
        const int status = std::system(fmt::format(R"(cd /d "{}" && "{}" {} model 2>said >NUL)",
                                                   std::filesystem::path(folder.pathOf("")).make_preferred().string(),
                                                   programPath, command)
                                           .c_str());
        return fmt::format("{}exit {}\n", contentOf(folder.pathOf("said")), status);
    }
    const std::string script = fmt::format(R"(cd "$1"; {} "$0" $2 model 2>&1 >/dev/null; echo "exit $?")", caps);
    return outputOf("sh", {"-c", script, programPath, folder.pathOf(""), std::move(command)});
}

testing::Matcher<std::string> refuses(const std::string& why) {
    return testing::AllOf(HasSubstr(why), testing::EndsWith("exit 2\n"));
}

TEST(Limits, Nesting) {
    std::string graph;
    for (int depth = 0; depth < 3000; ++depth) {
        graph = delimited(1, delimited(5, delimited(6, graph)));
    }
    EXPECT_THAT(underCaps(modelAround(graph)), refuses("nested more than 300 deep"));
    EXPECT_THAT(underCaps("ir_version: 8 graph {" + repeated("node { attribute { g {", 3000)), refuses("too deep"));
}

TEST(Limits, NodeCount) {
    EXPECT_THAT(underCaps(modelAround(repeated("\x0a\x00"s, 10'000'001))), refuses("more than 10,000,000 nodes"));
    EXPECT_THAT(underCaps(modelAround(repeated("\x5a\x00"s, 20'000'000))), refuses("more than 2,000,000 records"));
    EXPECT_THAT(underCaps("ir_version: 8 graph {" + repeated("node{}", 5'000'000) + '}'),
                refuses("more than 4,000,000 records"));
}

TEST(Limits, Rank) {
    EXPECT_THAT(underCaps(modelAround(delimited(5, delimited(1, std::string(1'000'000, 1)) + "\x10\x01"))),
                refuses("1,000,000 dimensions, and the limit is 64"));
}

TEST(Limits, ElementCountSpoilsOnlyItsTensor) {
    EXPECT_THAT(
        underCaps(onnxBytes("initializer { name: 'w' data_type: 1 dims: [4294967296, 4294967296] raw_data: 'abcd' }")),
        testing::AllOf(HasSubstr("too many elements"), testing::EndsWith("exit 0\n")));
}

TEST(Limits, DecompressedSize) {
    // A zstd frame of blocks that each repeat one byte 131,072 times: 64 GiB in all.
    EXPECT_THAT(underCaps("\x28\xb5\x2f\xfd\x00\x58"s + repeated("\x02\x00\x10x"s, 1 << 19)),
                refuses("unpacks to more than 256.0 MiB"));
}

TEST(Limits, PickleWork) {
    EXPECT_THAT(underCaps(checkpointOf(repeated("]", 20'000'000))), refuses("more than five million objects"));
    // Each list holds the one before it twice, which spells 2^100 paths.
    EXPECT_THAT(underCaps(checkpointOf("]" + repeated("q\x01h\x01\x86", 100))), testing::EndsWith("exit 0\n"));
}

TEST(Limits, AClaimedCountCostsNothing) {
    const std::string vast = littleEndian(std::uint64_t{1} << 40U);
    EXPECT_THAT(underCaps("GGUF\3\0\0\0"s + vast + vast + std::string(99, 0)), refuses("truncated or damaged"));
    EXPECT_THAT(underCaps(checkpointOf("\x8e" + vast)), refuses("truncated or damaged"));
}

TEST(Limits, ALongChainNeedsNoDeepStack) {
    std::string nodes;
    for (int index = 0; index < 50'000; ++index) {
        nodes += delimited(
            1, delimited(1, std::to_string(index)) + delimited(2, std::to_string(index + 1)) + delimited(4, "Relu"));
    }
    for (const char* command :
         {"info", "export -o picture.json", "export --groups none -o picture.json", "diff model"}) {
        EXPECT_THAT(underCaps(modelAround(nodes), command), testing::EndsWith("exit 0\n")) << command;
    }
}

}  // namespace
}  // namespace netloupe::test
