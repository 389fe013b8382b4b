#include <filesystem>

#include <gmock/gmock.h>

#include "core/model/file_source.h"
#include "formats/containers/zip.h"
#include "formats/model_files.h"
#include "formats/model_finder.h"
#include "formats/registry.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class Finding : public testing::Test {
protected:
    std::string copy(const std::string& fixture, const std::string& name) const {
        return folder.write(name, contentOf(fixturePath(fixture)));
    }

    /// Returns the folder that all of its files lie in.
    std::string unzip(const std::string& fixture) const {
        const ContainerPtr zip = openZip(ByteRange(openFile(fixturePath(fixture))));
        const std::vector<std::string> names = zip->names();
        for (const std::string& name : names) {
            folder.write(name, zip->open(name).readAll());
        }
        return folder.pathOf(names.at(0).substr(0, names.at(0).find('/')));
    }

    static LoadError failureOf(const std::string& path, const LoadOptions& options = {}) {
        const LoadResult result = loadModel(path, options);
        return result ? LoadError{path, "it opened", {}} : result.error();
    }

    TemporaryFolder folder;
    const std::string top = folder.pathOf("");
};

TEST_F(Finding, AFolderStandsForTheOnlyModelInOrBelowIt) {
    const std::string model = copy("profile/timed.onnx", "export/onnx/model.onnx");
    copy("numpy/scalar.npy", "test_data/input.npy");
    copy("mnn/float.mnn", ".cache/old.mnn");
    folder.write("config.json", "{}");
    if constexpr (!platform::isWindows) {
        std::filesystem::create_directory_symlink(top, folder.pathOf("loop"));
    }

    EXPECT_EQ(loaded(loadModel(top))->path, model);
    EXPECT_THAT(findModels({top}), ElementsAre(model));
}

TEST_F(Finding, BareDataCountsWhereThereIsNothingElse) {
    copy("numpy/scalar.npy", "input.npy");
    EXPECT_EQ(loaded(loadModel(top))->format, "numpy");
}

TEST_F(Finding, AModelThatWasNotDownloadedIsNotReplacedByItsTestData) {
    copy("numpy/scalar.npy", "input.npy");
    folder.write("model.onnx", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 3145728\n");
    EXPECT_THAT(failureOf(top).message(), HasSubstr("git lfs pull"));
    folder.write("model.onnx", "");
    EXPECT_THAT(failureOf(top).message(), HasSubstr("model.onnx: the file is empty"));
}

TEST_F(Finding, AGuessYieldsToASureModelAndAChosenFormatNarrowsTheChoice) {
    const std::string model = copy("profile/timed.onnx", "model.onnx");
    folder.write("labels.pkl",
                 "\x80\x04]\x8c\x03"
                 "cata.");
    folder.write("version", "1");
    folder.write("models/config.json", "{}");
    EXPECT_EQ(loaded(loadModel(top))->path, model);

    const std::string converted = copy("mnn/float.mnn", "model.mnn");
    EXPECT_THAT(failureOf(top).choices, ElementsAre(converted, model));
    EXPECT_EQ(loaded(loadModel(top, {formatWithId("mnn")}))->path, converted);
}

TEST_F(Finding, OnlyThePartsThatExistAreListed) {
    const std::string first = folder.write("m-00001-of-10000.gguf", "GGUF");
    const std::string second = folder.write("m-00002-of-10000.gguf", "GGUF");
    EXPECT_THAT(modelFileAt(first, {}).value().parts, ElementsAre(second));
}

TEST_F(Finding, SeveralModelsAreOfferedWithoutTheirParts) {
    const LoadError error = failureOf(fixturePath("safetensors"));
    EXPECT_THAT(error.message(), EndsWith(": model.safetensors.index.json, types.safetensors"));
    EXPECT_THAT(error.choices, ElementsAre(fixturePath("safetensors/model.safetensors.index.json"),
                                           fixturePath("safetensors/types.safetensors")));
    EXPECT_THAT(
        findModels({fixturePath("gguf/split-00002-of-00002.gguf"), fixturePath("gguf/split-00001-of-00002.gguf")}),
        ElementsAre(HasSubstr("00001-of")));
}

TEST_F(Finding, AnyFileOfAFolderThatIsAModelOpensThatFolder) {
    for (const auto& [model, part] : {std::pair{"tensorflow/saved", "/variables/variables.index"},
                                      {"tensorflow/saved", "/fingerprint.pb"},
                                      {"coreml/program.mlpackage", "/Manifest.json"},
                                      {"coreml/program.mlpackage", "/Data/com.apple.CoreML/weights/weight.bin"}}) {
        EXPECT_THAT(findModels({fixturePath(model) + part}), ElementsAre(fixturePath(model))) << part;
    }
    EXPECT_EQ(loaded(loadModel(fixturePath("coreml/program.mlpackage/Manifest.json")))->format, "coreml");
    EXPECT_THAT(failureOf(top).message(), HasSubstr("no model was found in or below it"));
}

TEST_F(Finding, ASearchThatEndsAtItsLimitDoesNotClaimAnOnlyModel) {
    copy("profile/timed.onnx", "model.onnx");
    const std::string picture = folder.write("pictures/0", "");
    for (int number = 1; number <= 20'000; ++number) {
        std::filesystem::create_hard_link(picture, picture + std::to_string(number));
    }
    EXPECT_THAT(failureOf(top).message(),
                EndsWith("(not all of it could be searched); choose a model in it: model.onnx"));
}

TEST_F(Finding, AnUnzippedArchiveIsAModel) {
    for (const std::string name : {"pytorch/nested.pt", "pytorch/layers.pt2"}) {
        const ModelPtr zipped = loaded(loadModel(fixturePath(name)));
        const std::string path = unzip(name);
        const ModelPtr unzipped = loaded(loadModel(path + "/"));

        EXPECT_EQ(unzipped->fileName, std::filesystem::path(path).filename());
        EXPECT_EQ(unzipped->graphs[0].nodes.size(), zipped->graphs[0].nodes.size());
        const auto weightOf = [](const ModelPtr& model) {
            return allNumbers(*std::ranges::find_if(model->graphs[0].values, [](const Value& value) {
                                   return value.tensor != nullptr;
                               })->tensor);
        };
        EXPECT_EQ(weightOf(unzipped), weightOf(zipped));
        EXPECT_THAT(unzipped->sideFiles, testing::Contains(EndsWith("/byteorder")));
        EXPECT_THAT(failureOf(path, {formatWithId("mnn")}).message(), HasSubstr("no model in that format"));
    }
}

TEST_F(Finding, AFolderThatIsAModelReadsNothingOutsideItself) {
    SKIP_ON_WINDOWS("symbolic links");
    const std::string path = unzip("pytorch/nested.pt");
    std::filesystem::rename(path + "/data/0", folder.pathOf("secret"));
    std::filesystem::create_symlink(folder.pathOf("secret"), path + "/data/0");
    EXPECT_THAT(failureOf(path).message(), HasSubstr("outside the model's folder"));
}

TEST_F(Finding, AFolderThatIsAModelLeavesOtherFilesInItAlone) {
    SKIP_ON_WINDOWS("symbolic links");
    const std::string path = unzip("pytorch/nested.pt");
    std::filesystem::create_symlink(folder.write("elsewhere", ""), path + "/picture.svg");
    EXPECT_THAT(loaded(loadModel(path))->sideFiles, testing::Not(testing::Contains(EndsWith("picture.svg"))));
}

TEST_F(Finding, WeightsLeadToAModelThatIsTextOrTruncated) {
    const std::string stored =
        R"(initializer { name: "w" data_location: EXTERNAL external_data { key: "location" value: "numbers" } } )";
    const std::string text = folder.write("text/model.textproto", "ir_version: 9 graph { " + stored + "}");
    EXPECT_THAT(findModels({folder.write("text/numbers", "1234")}), ElementsAre(text));

    const std::string whole = onnxBytes(stored + "output { name: '" + std::string(200, 'y') + "' }");
    const std::string cut = folder.write("cut/model.onnx", whole.substr(0, whole.find("yyy")));
    EXPECT_THAT(findModels({folder.write("cut/numbers", "1234")}), ElementsAre(cut));
}

TEST_F(Finding, AReaderThatCannotOpenAnArchiveOnlyWithdrawsItsOwnClaim) {
    const ModelPtr model = loaded(loadModel(fixturePath("packed/bzip2.zip")));
    EXPECT_EQ(model->format, "onnx");
    EXPECT_THAT(warningCodes(*model), IsEmpty());
}

TEST_F(Finding, WeightsLeadToTheirModelWithoutItBeingRead) {
    std::string bytes = onnxBytes(R"(
        node { op_type: "If" attribute { name: "then_branch" type: GRAPH g {
            initializer { name: "w" data_type: 1 dims: 1 data_location: EXTERNAL
                          external_data { key: "location" value: "numbers" } } } } })");
    // A list of numbers that ends within one: only parsing the model would notice.
    bytes += "\x3a\x05\x2a\x03\x0a\x01\x80";
    const std::string model = folder.write("model.onnx", bytes);
    copy("profile/timed.onnx", "another.onnx");

    EXPECT_THAT(failureOf(model).message(), HasSubstr("cannot be read as ONNX"));
    EXPECT_THAT(findModels({folder.write("numbers", "1234")}), ElementsAre(model));
    EXPECT_THAT(findModels({folder.write("notes", "1234")}), ElementsAre(folder.pathOf("notes")));
}

}  // namespace

}  // namespace netloupe::test
