#include <array>
#include <set>

#include "formats/flat/flat_buffer.h"
#include "formats/format.h"
#include "formats/mslite/model_reader.h"
#include "formats/mslite/schema.h"

namespace netloupe::mslite {
namespace {

bool isEncrypted(std::string_view head) {
    return head.size() >= 4 && head.substr(1, 3) == "\x5E\x3A\x7F" && head[0] >= '\xD8' && head[0] <= '\xDA';
}

/// The earliest files have no identifier, but the same root table, with a version.
bool isFromBeforeIdentifiers(const ByteRange& file) {
    FlatBuffer buffer(file);
    const FlatTable root = buffer.root(schema().root());
    return !root.vector("nodes").empty() && !root.vector("allTensors").empty() &&
           root.text("version").starts_with("MindSpore Lite");
}

Match match(const Probe& probe) {
    const std::string_view head = probe.head(8);
    return head.ends_with("MSL2") || head.ends_with("MSL1") || isEncrypted(head) ||
                   isFromBeforeIdentifiers(probe.file())
               ? Match::Signature
               : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    const ByteRange& file = probe.file();
    const std::string_view head = probe.head(8);
    if (isEncrypted(head)) {
        throw Error("this MindSpore Lite model is encrypted; convert it again without encryption");
    }

    const bool isEarly = !head.ends_with("MSL2");
    if (isEarly && !head.ends_with("MSL1") && !isFromBeforeIdentifiers(file)) {
        throw FormatError(4, "it lacks the identifier MSL2");
    }
    Model model = readModel(file, isEarly, progress);
    model.formatVersion = head.ends_with("MSL1") ? "MSL1" : model.formatVersion;
    return model;
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& progress) {
    FlatBuffer buffer(probe.file());
    std::set<std::string> files;
    for (const FlatTable& tensor : buffer.root(schema().root()).vector("allTensors").tables()) {
        progress.throwIfCancelled();
        for (const FlatTable& entry : tensor.vector("externalData").tables()) {
            files.insert(entry.text("location"));
        }
    }
    return {files.begin(), files.end()};
}

constexpr std::array weightFileEndings{WeightFileEnding{".msw", ".ms"}};

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://github.com/mindspore-ai/mindspore-lite/blob/master/mindspore-lite/schema/ops.fbs";
}

}  // namespace

FormatReader reader() {
    return {.match = match,
            .read = read,
            .weightFilesOf = weightFilesOf,
            .weightFileEndings = weightFileEndings,
            .referenceFor = referenceFor};
}

}  // namespace netloupe::mslite
