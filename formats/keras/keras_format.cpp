#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/json/json_attributes.h"
#include "formats/keras/model_reader.h"
#include "formats/weights/web_weights.h"
#include "formats/weights/weight_files.h"

namespace netloupe::keras {
namespace {

/// Python writes words for the numbers that JSON lacks. They become strings.
void readPythonJson(const ByteRange& text, const std::function<void(const JsonValue&)>& use) {
    constexpr std::uint64_t longestMended = 1U << 26U;
    static const RE2 word(R"(([:\[,] ?)(NaN|-?Infinity)([,\]}]))", RE2::Latin1);
    std::string mended = text.head(longestMended);
    // Neighbours share a comma, so one pass finds only every other.
    const int count =
        RE2::GlobalReplace(&mended, word, R"(\1"\2"\3)") + RE2::GlobalReplace(&mended, word, R"(\1"\2"\3)");
    readJson(count > 0 && text.size() < longestMended ? ByteRange::holding(std::move(mended)) : text, use);
}

bool isModelJson(std::string_view head) {
    static const RE2 model(R"re("format"\s*:\s*"layers-model"|"class_name"\s*:\s*"(Sequential|Functional|Model)")re",
                           RE2::Latin1);
    return withoutLeadingSpace(head).starts_with('{') && RE2::PartialMatch(std::string(head), model);
}

bool isArchive(const Container& files) {
    return files.contains("config.json") && files.contains("metadata.json") &&
           files.open("metadata.json").head(4096).find("keras_version") != std::string::npos;
}

Match match(const Probe& probe) {
    if (probe.isFolder()) {
        return isArchive(probe.entries()) ? Match::Structure : Match::None;
    }
    if (hdf5::hasSignature(probe.head())) {
        return Match::Signature;
    }
    // The first name also tells a truncated archive, which has lost its list of files.
    const std::string_view first = firstNameInZip(probe.head());
    const bool startsLikeArchive =
        first == "metadata.json" && probe.head(512).find("keras_version") != std::string_view::npos;
    const bool isOurs = first.empty() ? isModelJson(probe.head()) : startsLikeArchive || isArchive(probe.entries());
    return isOurs ? Match::Structure : Match::None;
}

std::string producerOf(const JsonValue& version) {
    return version.is_string() ? "Keras " + version.get<std::string>() : "";
}

void noteOptimizer(Model& model, const hdf5::File& file) {
    const auto count = std::ranges::count_if(
        file.datasets, [](const Tensor& dataset) { return dataset.name.starts_with("optimizer"); });
    if (count > 0) {
        model.properties.push_back({"optimizer", {counted(count, "tensor") + " of its state, which are not shown"}});
    }
}

Model readTree(const hdf5::File& file) {
    Model model{.formatName = "HDF5", .graphs = {{}}};
    DataProblems problems(model.warnings);
    for (const Tensor& dataset : file.datasets) {
        if (const Attributes& attributes = file.attributes.at(dataset.name); attributes.empty()) {
            addWeight(model, dataset, problems);
        } else {
            addWeight(model, dataset, problems).details.edit().metadata = attributes;
        }
    }
    for (const auto& [path, attributes] : file.attributes) {
        if (path.empty()) {
            model.metadata = attributes;
        } else if (!attributes.empty() && file.dataset(path) == nullptr) {
            model.metadata.push_back({path, {attributes}});
        }
    }
    return model;
}

Model readHdf5(const ByteRange& bytes, const Progress& progress) {
    const hdf5::File file = hdf5::readFile(bytes, progress);
    const std::vector<std::string> config = file.texts("", "model_config");
    if (config.empty()) {
        return readTree(file);
    }
    Model model{.formatVersion = "HDF5"};
    for (const std::string& version : file.texts("", "keras_version")) {
        model.producer = producerOf(version);
    }
    WeightPool weights = WeightPool::ofListedLayers(file);
    readPythonJson(ByteRange::holding(config[0]),
                   [&](const JsonValue& record) { readModel(model, record, weights, progress); });
    noteOptimizer(model, file);
    return model;
}

Model readArchive(const Container& files, const Progress& progress) {
    Model model{.formatVersion = "archive"};
    WeightPool weights;
    try {
        const hdf5::File file = hdf5::readFile(files.open("model.weights.h5"), progress);
        weights = WeightPool::ofNumberedVariables(file);
        noteOptimizer(model, file);
    } catch (const Error& error) {
        model.warnings.push_back(
            {"damaged-data-file", std::string("its model.weights.h5 cannot be read: ") + error.what(), {}});
    }
    readPythonJson(files.open("config.json"),
                   [&](const JsonValue& record) { readModel(model, record, weights, progress); });
    readJson(files.open("metadata.json"), [&](const JsonValue& metadata) {
        model.producer = producerOf(memberOf(metadata, "keras_version"));
        model.metadata = attributesFromJson(metadata);
    });
    return model;
}

Model readModelJson(const ByteRange& file, const Progress& progress) {
    Model model;
    readPythonJson(file, [&](const JsonValue& json) {
        const bool isForWeb = json.contains("modelTopology");
        const JsonValue& topology = isForWeb ? json["modelTopology"] : json;
        model.formatVersion = isForWeb ? "TensorFlow.js layers model" : "JSON, without weights";
        model.producer = producerOf(memberOf(topology, "keras_version"));
        WeightPool weights = WeightPool::ofNamed(readWebWeights(memberOf(json, "weightsManifest"), ModelFolder(file)));
        readModel(model, topology.contains("model_config") ? topology["model_config"] : topology, weights, progress);
    });
    return model;
}

Model read(const Probe& probe, const Progress& progress) {
    if (probe.isFolder() || !firstNameInZip(probe.head()).empty()) {
        return readArchive(probe.entries(), progress);
    }
    return hdf5::hasSignature(probe.head()) ? readHdf5(probe.file(), progress) : readModelJson(probe.file(), progress);
}

bool ownsFile(std::string_view path) {
    return path == "config.json" || path == "metadata.json" || path == "model.weights.h5";
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://keras.io/api/layers/";
}

}  // namespace

FormatReader reader() {
    return {.match = match,
            .read = read,
            .takesFolders = true,
            .ownsFile = ownsFile,
            .weightFilesOf = webWeightFilesOf,
            .referenceFor = referenceFor};
}

}  // namespace netloupe::keras
