#include <filesystem>

#include <unistd.h>

#include "formats/model_finder.h"
#include "formats/registry.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
namespace fs = std::filesystem;

const std::string lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 3145728\n";

std::string firstComplaintOf(const LoadResult& result) {
    if (!result) {
        return result.error().message();
    }
    return (*result)->warnings.empty() ? "" : (*result)->warnings[0].message;
}

class Mishaps : public testing::Test {
protected:
    static std::string refusalOfPath(const std::string& path) {
        const LoadResult result = loadModel(path);
        return result ? "it opened" : result.error().message();
    }
    std::string refusalOf(std::string_view bytes, const std::string& name = "model.onnx") const {
        return refusalOfPath(folder.write(name, bytes));
    }
    static std::string fixture(const std::string& name) { return contentOf(fixturePath(name)); }
    static ModelPtr packed(const std::string& name) { return loaded(loadModel(fixturePath("packed/" + name))); }

    TemporaryFolder folder;
};

TEST_F(Mishaps, WhatIsNoModelIsNamedWithWhatToDo) {
    EXPECT_THAT(refusalOf(""), HasSubstr("model.onnx: the file is empty; download"));
    EXPECT_THAT(refusalOf(lfsPointer), AllOf(HasSubstr("3.0 MiB (3,145,728 bytes)"), HasSubstr("git lfs pull")));
    EXPECT_THAT(refusalOf("\n\n<!DOCTYPE html>\n<html lang=en>"), HasSubstr("saved web page"));
    EXPECT_THAT(refusalOf(std::string(5000, '\0')), HasSubstr("unfinished download"));
    EXPECT_THAT(refusalOfPath(folder.pathOf("absent.onnx")), HasSubstr("No such file"));
    EXPECT_THAT(refusalOfPath(platform::isWindows ? "NUL" : "/dev/zero"), HasSubstr("not a regular file"));
}

#ifndef _WIN32
TEST_F(Mishaps, AFileThatMayNotBeReadSaysSo) {
    const std::string path = folder.write("locked.onnx", fixture("profile/timed.onnx"));
    fs::permissions(path, fs::perms::none);
    // Root may read anything.
    const uid_t user = geteuid();
    if (user == 0 && seteuid(65534) != 0) {
        GTEST_SKIP() << "cannot act as another user";
    }
    const std::string refusal = refusalOfPath(path);
    ASSERT_EQ(seteuid(user), 0);
    EXPECT_THAT(refusal, HasSubstr("Permission denied; ask its owner"));
}
#endif

TEST_F(Mishaps, OtherFrameworksFilesAreNamedAndNotShownAsSomethingElse) {
    for (const auto& [bytes, what] :
         std::vector<std::pair<std::string, std::string>>{{"RKNN\1\2\3\4", "RKNN"}, {"tjgg\1\2\3\4", "GGML"}}) {
        EXPECT_THAT(refusalOf(bytes), AllOf(HasSubstr(what), HasSubstr("not supported")));
    }
}

TEST_F(Mishaps, TheNameDoesNotDecideTheFormat) {
    EXPECT_EQ(loaded(loadModel(folder.write("model.onnx", fixture("mnn/float.mnn"))))->format, "mnn");
    EXPECT_EQ(loaded(loadModel(folder.write("model.caffemodel", fixture("profile/timed.onnx"))))->format, "onnx");
    const std::string loud = folder.write("loud/MODEL.TFLITE", fixture("tflite/float.tflite"));
    EXPECT_THAT(findModels({folder.pathOf("loud")}, {}), ElementsAre(loud));
}

TEST_F(Mishaps, ATruncatedFileOfAnyFormatSaysSoAndWhere) {
    for (const char* name :
         {"profile/timed.onnx", "mnn/float.mnn", "megengine/classifier_v1.mge", "megengine/classifier_v2.mge",
          "megengine/checkpoint.pkl", "mslite/float.ms", "tflite/float.tflite", "tflite/buffers_after.tflite",
          "ort/fused.ort", "safetensors/types.safetensors", "gguf/blocks.gguf", "numpy/fortran.npy", "numpy/stored.npz",
          "pytorch/nested.pt", "pytorch/legacy.pt", "pytorch/layers.pt2", "packed/model.ms.gz"}) {
        const std::string whole = fixture(name);
        for (const std::size_t percent : {50, 90}) {
            const LoadResult result = loadModel(folder.write(name, whole.substr(0, whole.size() * percent / 100)));
            EXPECT_THAT(firstComplaintOf(result), AllOf(HasSubstr("truncated"), HasSubstr("byte offset")))
                << name << " at " << percent << '%';
        }
    }
}

TEST_F(Mishaps, AModelInAnArchiveOpensWithItsSideFiles) {
    EXPECT_EQ(packed("model.ms.gz")->format, "mslite");
    EXPECT_EQ(packed("model.tflite.xz")->format, "tflite");
    EXPECT_EQ(packed("shards.tar")->graphs[0].values.size(), 24);
    const ModelPtr model = packed("with_side_file.tar.gz");
    EXPECT_EQ(model->fileName, "with_side_file.tar.gz");
    EXPECT_THAT(warningCodes(*model), IsEmpty());
    const auto weightOf = [](const ModelPtr& owner) {
        return allNumbers(*std::ranges::find_if(owner->graphs[0].values, [](const Value& value) {
                               return value.name.ends_with("/weight");
                           })->tensor);
    };
    EXPECT_EQ(weightOf(model), weightOf(loaded(loadModel(fixturePath("mnn/external_int4.mnn")))));
    EXPECT_THAT(warningCodes(*packed("two_models.zip")), ElementsAre("more-models"));
    EXPECT_THAT(refusalOfPath(fixturePath("packed/no_model.zip")),
                HasSubstr("holds no model in a format that Netloupe reads, only expectations.py"));
}

TEST_F(Mishaps, TextFormatsTakeAByteOrderMarkAndCarriageReturns) {
    fs::copy(fixturePath("safetensors"), folder.pathOf(""));
    const seeds::Seeds onnx = seeds::forReader("onnx");
    const auto json = std::ranges::find_if(onnx, [](const std::string& seed) { return seed.starts_with('{'); });
    ASSERT_NE(json, onnx.end());
    // The seed before it is the same model as protobuf text.
    for (const std::string& text : {*(json - 1), *json, fixture("safetensors/model.safetensors.index.json")}) {
        std::string fromWindows = "\xEF\xBB\xBF";
        for (const char character : text) {
            fromWindows += character == '\n' ? "\r\n" : std::string(1, character);
        }
        EXPECT_EQ(loaded(loadModel(folder.write("windows", fromWindows)))->graphs[0].values.size(),
                  loaded(loadModel(folder.write("plain", text)))->graphs[0].values.size());
    }
}

TEST_F(Mishaps, LinksIntoADownloadCacheOpenWithTheirSideFiles) {
    SKIP_ON_WINDOWS("symbolic links");
    fs::create_directories(folder.pathOf("snapshots/main"));
    int blobs = 0;
    for (const fs::path name :
         {"mnn/external.mnn", "mnn/external.mnn.weight", "safetensors/model.safetensors.index.json",
          "safetensors/model-00001-of-00002.safetensors", "safetensors/model-00002-of-00002.safetensors"}) {
        const std::string blob = "blobs/" + std::to_string(blobs++);
        folder.write(blob, fixture(name.string()));
        fs::create_symlink("../../" + blob, folder.pathOf("snapshots/main/" + name.filename().string()));
    }
    const std::vector<std::string> models = loadModel(folder.pathOf("snapshots/main")).error().choices;
    ASSERT_EQ(models.size(), 2);
    for (const std::string& path : models) {
        EXPECT_THAT(warningCodes(*loaded(loadModel(path))), IsEmpty()) << path;
    }
}

TEST_F(Mishaps, ASideFileThatIsAPointerOrMissingIsAWarning) {
    folder.write("m.mnn.weight", lfsPointer);
    EXPECT_THAT(loaded(loadModel(folder.write("m.mnn", fixture("mnn/external.mnn"))))->warnings.at(0).message,
                HasSubstr("git lfs pull"));
    folder.write("model-00001-of-00002.safetensors", lfsPointer);
    const ModelPtr shards =
        loaded(loadModel(folder.write("index.json", fixture("safetensors/model.safetensors.index.json"))));
    EXPECT_THAT(shards->warnings.at(0).message, HasSubstr("git lfs pull"));
    EXPECT_EQ(shards->warnings.at(1).code, "missing-data-file");
    EXPECT_THAT(warningCodes(*loaded(
                    loadModel(folder.write("sub/index.json", R"({"weight_map": {"w": "../secret.safetensors"}})")))),
                ElementsAre("data-file-outside-folder"));
}

}  // namespace
}  // namespace netloupe::test
