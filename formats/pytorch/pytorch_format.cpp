#include <algorithm>

#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/pytorch/exported_program.h"
#include "formats/weights/shard_index.h"

namespace netloupe::pytorch {
namespace {

bool isShardIndex(const Probe& probe) {
    const std::string extension = shardExtensionIn(probe);
    return extension == ".bin" || extension == ".pt" || extension == ".pth";
}

bool isVersionRecord(const std::string& record) {
    return record == "version" || record == ".data/version";
}

bool holdsModel(const RecordNames& names) {
    const bool isVersioned = std::ranges::any_of(names, isVersionRecord, &RecordNames::value_type::first);
    return (names.contains("data.pkl") && isVersioned) || holdsExportedProgram(names);
}

/// An archive that has been unzipped. Most folders are ruled out before they are listed.
bool isModelFolder(const Probe& probe) {
    const Container& folder = probe.entries();
    const bool isMarked =
        folder.contains("version") || folder.contains(".data/version") || folder.contains("archive_format");
    return isMarked && holdsModel(recordNamesIn(probe));
}

Match match(const Probe& probe) {
    if (probe.isFolder()) {
        return isModelFolder(probe) ? Match::Structure : Match::None;
    }
    const std::string_view first = firstNameInZip(probe.head());
    if (first.empty()) {
        return isLegacyCheckpoint(probe) || isShardIndex(probe) ? Match::Signature : Match::None;
    }
    // These names also tell a truncated archive, which has lost its list of files.
    const std::string_view inner = first.substr(first.find('/') + 1);
    const bool startsLikeModel = inner == "data.pkl" || inner == "data/0" || inner == "data/weights/weight_0";
    return startsLikeModel || holdsModel(recordNamesIn(probe)) ? Match::Structure : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    if (isShardIndex(probe)) {
        return readShards(probe.file(), readCheckpointFile, progress);
    }
    if (!probe.isFolder() && firstNameInZip(probe.head()).empty()) {
        return readCheckpointFile(probe.file(), progress);
    }
    const Records records = recordsIn(probe);
    return holdsExportedProgram(recordNamesIn(probe)) ? readExportedPrograms(records, progress)
                                                      : readCheckpoint(records, progress);
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://docs.pytorch.org/docs/stable/torch.compiler_ir.html";
}

}  // namespace

FormatReader reader() {
    return {
        .match = match, .read = read, .takesFolders = true, .partsOf = shardsListedIn, .referenceFor = referenceFor};
}

}  // namespace netloupe::pytorch
