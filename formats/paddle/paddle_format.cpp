#include <re2/re2.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/building/weight_stream.h"
#include "formats/containers/model_folder.h"
#include "formats/format.h"
#include "formats/paddle/graph_reader.h"
#include "formats/paddle/weight_files.h"
#include "formats/pickle/checkpoint.h"
#include "formats/weights/weight_files.h"

namespace netloupe::paddle {
namespace {

enum class FileKind : std::uint8_t { None, Protobuf, Json, Lite, Tensors, StateDict };

FileKind kindOf(const Probe& probe) {
    static const RE2 protobuf(R"(^\x0a[\x80-\xff]{0,4}[\x01-\x7f]\x08\x00\x10(\xff\xff|\x00[\x1a\x22]))", RE2::Latin1);
    static const RE2 json(R"(^\s*\{\s*"base_code"\s*:\s*\{[^}]*"pir")", RE2::Latin1);
    static const RE2 lite(R"(^[\x00-\x02]\x00(v?\d\.\d|[0-9a-f]{7})[ -~]*\x00)", RE2::Latin1);
    const std::string head(withoutByteOrderMark(probe.head(256)));
    const std::string& name = probe.file().source()->name();
    if (RE2::PartialMatch(head, protobuf)) {
        return FileKind::Protobuf;
    }
    if (RE2::PartialMatch(head, json)) {
        return FileKind::Json;
    }
    if (RE2::PartialMatch(head, lite)) {
        return FileKind::Lite;
    }
    // These two have no mark of their own.
    if (name.ends_with(".pdiparams") && head.starts_with(std::string(4, '\0'))) {
        return FileKind::Tensors;
    }
    return (name.ends_with(".pdparams") || name.ends_with(".pdopt")) && pickle::looksLikePickle(probe.file())
               ? FileKind::StateDict
               : FileKind::None;
}

constexpr const char* olderProgramName = "__model__";

Match match(const Probe& probe) {
    return (probe.isFolder() ? probe.entries().contains(olderProgramName) : kindOf(probe) != FileKind::None)
               ? Match::Structure
               : Match::None;
}

std::optional<ByteRange> openIfThere(const ModelFolder& folder, const std::string& name) {
    try {
        return folder.open(name);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// In one file, or in older folders each in a file of its name.
Weights weightsFor(const Program& program, const ModelFolder& folder, const std::string& combinedName,
                   std::vector<Warning>& warnings) {
    for (const std::string& name : {combinedName, std::string("__params__"), std::string("params")}) {
        if (const std::optional<ByteRange> file = openIfThere(folder, name)) {
            return namedInOrder(readTensorRun(*file, warnings), program, warnings);
        }
    }
    Weights weights;
    bool hasAny = false;
    for (const auto& [name, variable] : program.variables) {
        hasAny = hasAny || variable.isWeight;
        const std::optional<ByteRange> file =
            variable.isWeight && variable.name.empty() ? openIfThere(folder, name) : std::nullopt;
        for (Tensor& tensor : file ? readTensorRun(*file, warnings) : std::vector<Tensor>()) {
            weights[name] = std::move(tensor);
        }
    }
    if (hasAny && weights.empty()) {
        warnings.push_back({"missing-data-file",
                            "the data file '" + shortened(combinedName, 100) + "' is missing; put it beside the model",
                            {}});
    }
    return weights;
}

Model readProgram(const ByteRange& file, bool isJson, const ModelFolder& folder, const Progress& progress) {
    Model model{.formatVersion = isJson ? "JSON program" : "program"};
    const Program program = isJson ? readJsonProgram(file) : readProtobufProgram(file, progress);
    addGraphs(model, program, weightsFor(program, folder, nameWithEnding(file, ".pdiparams"), model.warnings));
    if (model.warnings.empty()) {
        checkAllTensors(model);
    }
    return model;
}

Model readLite(const ByteRange& file) {
    constexpr std::uint64_t programStart = 26;
    PagedBytes bytes(file);
    const auto version = bytes.scalar<std::uint16_t>(0, "the version");
    if (version == 0) {
        throw Error("this Paddle Lite model is from before release 2.7, which is not supported; convert it again");
    }
    const std::string release = bytes.text(2, 16, "the release");
    Model model{.formatVersion = "Paddle Lite", .producer = "Paddle Lite " + release.substr(0, release.find('\0'))};
    const ByteRange program =
        file.slice(programStart, bytes.scalar<std::uint64_t>(18, "the program's size"), "the program");
    addGraphs(model, readFlatProgram(program), readLiteWeights(file.from(programStart + program.size()), version));
    checkAllTensors(model);
    return model;
}

Model readTensors(const ByteRange& file, const Progress& progress) {
    const ModelFolder folder(file);
    for (const char* ending : {".json", ".pdmodel"}) {
        const std::optional<ByteRange> program = openIfThere(folder, nameWithEnding(file, ending));
        if (const FileKind kind = program ? kindOf(Probe(*program)) : FileKind::None;
            kind == FileKind::Json || kind == FileKind::Protobuf) {
            return readProgram(*program, kind == FileKind::Json, folder, progress);
        }
    }
    Model model{.formatVersion = "weights without their program", .graphs = {{}}};
    DataProblems problems(model.warnings);
    for (Tensor& tensor : readTensorRun(file, model.warnings)) {
        tensor.name = "tensor " + std::to_string(model[mainGraph].values.size());
        addWeight(model, std::move(tensor), problems);
    }
    if (model[mainGraph].values.empty()) {
        throw FormatError(0, "it has no whole tensor");
    }
    return model;
}

Model read(const Probe& probe, const Progress& progress) {
    if (probe.isFolder()) {
        return readProgram(probe.entries().open(olderProgramName), false, ModelFolder(probe.entries(), ""), progress);
    }
    const FileKind kind = kindOf(probe);
    if (kind == FileKind::Lite) {
        return readLite(probe.file());
    }
    if (kind == FileKind::Tensors) {
        return readTensors(probe.file(), progress);
    }
    if (kind != FileKind::StateDict) {
        return readProgram(probe.file(), kind == FileKind::Json, ModelFolder(probe.file()), progress);
    }
    Model model{.formatVersion = "state dict"};
    const pickle::Pickle saved = pickle::unpickle(probe.file(), progress);
    pickle::CheckpointReader(model, progress).add(saved);
    pickle::requireTensors(model, saved);
    return model;
}

std::vector<std::string> partsOf(const Probe& probe, const Progress& /*progress*/) {
    const FileKind kind = kindOf(probe);
    return kind == FileKind::Json || kind == FileKind::Protobuf
               ? std::vector{nameWithEnding(probe.file(), ".pdiparams")}
               : std::vector<std::string>();
}

bool ownsFile(std::string_view path) {
    return path.starts_with("__") || path.find(".w_") != std::string_view::npos ||
           path.find(".b_") != std::string_view::npos;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .takesFolders = true, .ownsFile = ownsFile, .partsOf = partsOf};
}

}  // namespace netloupe::paddle
