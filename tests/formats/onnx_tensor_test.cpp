#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

std::vector<double> initializerNumbers(const std::string& fields) {
    return allNumbers(*onnxModel("initializer { name: 'w' " + fields + "}")->graphs[0].values[0].tensor);
}

std::string externalModel(const std::string& location) {
    return onnxBytes(fmt::format(R"(initializer {{ name: "w" data_type: 2 dims: 2 data_location: EXTERNAL
        external_data {{ key: "location" value: "{}" }} external_data {{ key: "offset" value: "1" }} }})",
                                 location));
}

class CountingSource : public Source {
public:
    explicit CountingSource(std::string bytes) : inner_(memorySource(std::move(bytes))) {}
    const std::string& name() const override { return inner_->name(); }
    std::uint64_t size() const override { return inner_->size(); }
    SourcePtr openSideFile(std::string_view path) const override { return inner_->openSideFile(path); }
    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        bytesRead += out.size();
        inner_->read(offset, out);
    }

    mutable std::size_t bytesRead = 0;

private:
    SourcePtr inner_;
};

TEST(OnnxTensor, DecodesRawAndTypedFields) {
    EXPECT_THAT(initializerNumbers(R"(data_type: 5 dims: 2 raw_data: "\xff\xff\x02\x01")"), ElementsAre(-1, 258));
    EXPECT_THAT(initializerNumbers("data_type: 10 dims: 2 int32_data: [0x3C00, 0xC000]"), ElementsAre(1, -2));
    EXPECT_THAT(initializerNumbers("data_type: 16 dims: 1 int32_data: 0x3F80"), ElementsAre(1));
    EXPECT_THAT(initializerNumbers("data_type: 22 dims: 3 int32_data: [0xF7, 0x08]"), ElementsAre(7, -1, -8));
    EXPECT_THAT(initializerNumbers("data_type: 12 dims: 1 uint64_data: 4000000000"), ElementsAre(4e9));
}

TEST(OnnxTensor, ExpandsSparseInitializers) {
    const ModelPtr model = onnxModel(R"(sparse_initializer { dims: [2, 2]
        values { name: "w" data_type: 1 dims: 2 float_data: [5, 6] } indices { data_type: 7 dims: [2, 2] int64_data: [0, 1, 1, 0] } })");
    EXPECT_THAT(allNumbers(*model->graphs[0].values[0].tensor), ElementsAre(0, 5, 6, 0));
}

TEST(OnnxTensor, LeavesLargeWeightsInTheFileUntilAsked) {
    constexpr std::size_t size = 4 << 20;
    const auto source = std::make_shared<CountingSource>(onnxBytes(fmt::format(
        R"(initializer {{ name: "w" data_type: 2 dims: {} raw_data: "{}z" }})", size, std::string(size - 1, 'a'))));
    const ModelPtr model = loaded(loadModel(source));
    EXPECT_LT(source->bytesRead, size / 8);
    EXPECT_EQ(allNumbers(*model->graphs[0].values[0].tensor).back(), 'z');
}

TEST(OnnxTensor, ReadsLongVarintFieldsFromTheFile) {
    std::vector<double> expected(30000);
    std::ranges::generate(expected, [next = -500.0]() mutable { return next += 37; });
    EXPECT_EQ(initializerNumbers(fmt::format("data_type: 7 dims: 30000 int64_data: [{}]", fmt::join(expected, ","))),
              expected);
}

TEST(OnnxTensor, WarnsOfDataThatDoesNotFitItsShape) {
    const ModelPtr model = onnxModel(R"(initializer { name: "w" data_type: 1 dims: 1000000000000 raw_data: "abcd" })");
    EXPECT_THAT(warningCodes(*model), ElementsAre("missing-data"));
    EXPECT_THROW(model->graphs[0].values[0].tensor->open(), Error);
}

TEST(OnnxTensor, ReadsSideFilesOnlyWithinTheModelsFolder) {
    const TemporaryFolder folder;
    const std::string secret = folder.write("secret.bin", "xyz");
    folder.write("model/data/w.bin", "\x01\x02\x03");
    folder.write("model/short.bin", "\x01\x02");
    std::vector<std::string> outside{"../secret.bin", secret};
    if constexpr (platform::isWindows) {
        outside.insert(outside.end(), {R"(..\\secret.bin)", R"(data\\..\\..\\secret.bin)", secret.substr(2),
                                       "C:secret.bin", ".. /secret.bin", "NUL", "data/con.bin", "short.bin:stream"});
    } else {
        std::filesystem::create_symlink(secret, folder.pathOf("model/link.bin"));
        outside.emplace_back("link.bin");
    }
    const auto open = [&](const std::string& location) {
        return loaded(loadModel(folder.write("model/m.onnx", externalModel(location))));
    };
    EXPECT_THAT(allNumbers(*open("data/w.bin")->graphs[0].values[0].tensor), ElementsAre(2, 3));
    EXPECT_THAT(warningCodes(*open("absent.bin")), ElementsAre("missing-data-file"));
    EXPECT_THAT(warningCodes(*open("short.bin")), ElementsAre("short-data-file"));
    for (const std::string& location : outside) {
        EXPECT_THAT(warningCodes(*open(location)), ElementsAre("data-file-outside-folder")) << location;
    }
}

TEST(OnnxTensor, RefusesToReadFromAFileThatHasChanged) {
    const TemporaryFolder folder;
    folder.write("w.bin", "abc");
    const ModelPtr model = loaded(loadModel(folder.write("m.onnx", externalModel("w.bin"))));
    folder.write("w.bin", "other");
    EXPECT_THAT([&] { allNumbers(*model->graphs[0].values[0].tensor); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("changed")));
}

TEST(OnnxTensor, OpensABareTensor) {
    const ModelPtr model = loaded(loadBytes("\x08\x02\x10\x02\x42\x01w\x4a\x02\x05\x06"));
    EXPECT_THAT(allNumbers(*valueNamed(model->graphs[0], "w").tensor), ElementsAre(5, 6));
}

}  // namespace
}  // namespace netloupe::test
