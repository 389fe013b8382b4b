#include <filesystem>

#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST(Pytorch, ReadsShardsThroughTheirIndex) {
    const TemporaryFolder folder;
    folder.write("one.bin", contentOf(fixturePath("pytorch/module.pt")));
    folder.write("two.bin", contentOf(fixturePath("pytorch/legacy.pt")));
    const ModelPtr model = loaded(
        loadModel(folder.write("index.json", R"({"weight_map": {"0.bias": "one.bin", "views.whole": "two.bin"}})")));
    EXPECT_EQ(valueNamed(model->graphs[0], "0.bias").tensor->location, "one.bin");
    EXPECT_EQ(allNumbers(*valueNamed(model->graphs[0], "views.whole").tensor).size(), 24);
}

TEST(Numpy, ReadsStringsAndTheFieldsOfRecords) {
    const ModelPtr words = loaded(loadModel(fixturePath("numpy/words.npy")));
    EXPECT_THAT(leadingScalars(*words->graphs[0].values.at(0).tensor, 3), ElementsAre("one"s, "twö"s, "三"s));
    const ModelPtr records = loaded(loadModel(fixturePath("numpy/records.npy")));
    const Attributes& fields = records->graphs[0].values.at(0).details->metadata;
    ASSERT_EQ(fields.size(), 2);
    EXPECT_THAT(allNumbers(**fields[1].value.as<TensorPtr>()), ElementsAre(0.5, 1.5, 2.5, 3.5));
}

TEST(Gguf, TooManyPartsAreRefused) {
    const std::string key = "split.count";
    const std::string file = "GGUF\3\0\0\0"s + littleEndian(std::uint64_t{0}) + littleEndian(std::uint64_t{1}) +
                             littleEndian(key.size()) + key + littleEndian(4) + littleEndian(10'001);
    EXPECT_THAT(loadBytes(file).error().cause, testing::HasSubstr("more than 10,000 files"));
}

TEST(Gguf, AnUnknownTypeSpoilsOnlyItsTensor) {
    std::string bytes = contentOf(fixturePath("gguf/blocks.gguf"));
    // After the name come the rank, two sizes, and the type.
    bytes[bytes.find("Q4_0") + 4 + 4 + 16] = 99;
    const ModelPtr model = loaded(loadBytes(bytes));
    const Tensor& unknown = *valueNamed(model->graphs[0], "Q4_0").tensor;
    EXPECT_EQ(unknown.state, DataState::Unsupported);
    EXPECT_THAT(unknown.shape, ElementsAre(2, 32));
    EXPECT_EQ(allNumbers(*valueNamed(model->graphs[0], "Q4_1").tensor).size(), 64);
}

}  // namespace
}  // namespace netloupe::test
