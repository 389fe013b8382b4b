#include <re2/re2.h>

#include "formats/binary/paged_bytes.h"
#include "formats/building/data_problems.h"
#include "formats/coreml/model_reader.h"
#include "formats/format.h"
#include "formats/json/json_document.h"
#include "formats/protobuf/proto_record.h"
#include "resources/embedded.h"

namespace netloupe::coreml {
namespace {

const ProtoSchema& schema() {
    static const ProtoSchema instance(embedded::formatFile("coreml/coreml.desc"));
    return instance;
}

constexpr const char* manifestName = "Manifest.json";

/// The path of a package's model; empty for any other folder.
std::string modelIn(const Container& package) {
    std::string path;
    if (package.contains(manifestName)) {
        readJson(package.open(manifestName), [&](const JsonValue& manifest) {
            if (const JsonValue& root = memberOf(manifest, "rootModelIdentifier"); root.is_string()) {
                path =
                    "Data/" + manifest.at("itemInfoEntries").at(root.get<std::string>()).at("path").get<std::string>();
            }
        });
    }
    return path;
}

/// A version, and then the description, which starts with an input, a function or the metadata.
bool startsLikeModel(const Probe& probe) {
    static const RE2 start(R"(^\x08[\x01-\x1f]\x12[\x80-\xff]{0,4}[\x01-\x7f](\x0a|\x52|\xa2\x01|\xa2\x06))",
                           RE2::Latin1);
    if (!RE2::PartialMatch(std::string(probe.head(16)), start)) {
        return false;
    }
    PagedBytes bytes(probe.file());
    std::uint64_t at = 3;
    const std::uint64_t size = bytes.varint(at, "the description");
    // The kinds of model have numbers from 200 on, which no look-alike has.
    at += std::min(size, bytes.size());
    return at < bytes.size() && bytes.varint(at, "the model") >> 3U >= 200 &&
           startsLike(probe.file(), schema().type("Model"), 2);
}

Match match(const Probe& probe) {
    if (probe.isFolder()) {
        return modelIn(probe.entries()).empty() ? Match::None : Match::Signature;
    }
    return startsLikeModel(probe) ? Match::Signature : Match::None;
}

Model readFile(const ByteRange& file, const ModelFolder& folder, const Progress& progress) {
    const ProtoFile parsed(schema(), "Model", file, progress);
    if (!parsed.root().has("description")) {
        throw FormatError(0, "it has no description of a model");
    }
    Model model;
    readModel(parsed.root(), {model, folder, progress});
    parsed.checkLength(model.warnings);
    // Without the file of weights, one warning says it all.
    if (model.warnings.empty()) {
        checkAllTensors(model);
    }
    return model;
}

Model read(const Probe& probe, const Progress& progress) {
    if (!probe.isFolder()) {
        return readFile(probe.file(), ModelFolder(probe.file()), progress);
    }
    const std::string path = modelIn(probe.entries());
    if (path.empty()) {
        throw FormatError("the folder has no manifest of a package");
    }
    return readFile(probe.entries().open(path), ModelFolder(probe.entries(), path.substr(0, path.rfind('/') + 1)),
                    progress);
}

bool ownsFile(std::string_view path) {
    return path == manifestName || path.starts_with("Data/");
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .takesFolders = true, .ownsFile = ownsFile};
}

}  // namespace netloupe::coreml
