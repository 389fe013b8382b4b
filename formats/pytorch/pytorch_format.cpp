
#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/pickle/unpickler.h"
#include "formats/pytorch/checkpoints.h"
#include "formats/pytorch/exported_program.h"
#include "formats/pytorch/legacy_file.h"
#include "formats/pytorch/package.h"
#include "formats/pytorch/tar_checkpoint.h"
#include "formats/weights/shard_index.h"

namespace netloupe::pytorch {
namespace {

bool isShardIndex(const Probe& probe) {
    const std::string extension = shardExtensionIn(probe);
    return extension == ".bin" || extension == ".pt" || extension == ".pth";
}

bool holdsModel(const Records& records) {
    const bool isVersioned = records.contains("version") || records.contains(".data/version");
    return (records.contains("data.pkl") && isVersioned) || holdsExportedProgram(records) || holdsPackage(records);
}

/// An archive that has been unzipped. Most folders are ruled out before they are listed.
bool isModelFolder(const Probe& probe) {
    const Container& folder = probe.entries();
    const bool isVersioned = folder.contains("version") || folder.contains(".data/version");
    const bool hasMainRecord = folder.contains("data.pkl") || folder.contains("serialized_exported_program.json");
    const bool isMarked =
        folder.contains("archive_format") || folder.contains(".data/extern_modules") || (isVersioned && hasMainRecord);
    return isMarked && holdsModel(Records(probe));
}

Match matchSingleFile(const Probe& probe) {
    if (isLegacyFile(probe.head(32)) || isShardIndex(probe) || isTarCheckpoint(probe)) {
        return Match::Signature;
    }
    // Only a guess, so that statistics or labels that were pickled beside a model do not rival it.
    return pickle::isPickleOfModule(probe.file(), "torch.") ? Match::Plausible : Match::None;
}

Model readSingleFile(const Probe& probe, const Progress& progress) {
    if (isTarCheckpoint(probe)) {
        return readTarCheckpoint(probe.file(), progress);
    }
    if (isLegacyFile(probe.head(32)) || !pickle::looksLikePickle(probe.file())) {
        return readCheckpointFile(probe.file(), progress);
    }
    Model model = readPlainPickle(probe.file(), progress);
    model.formatVersion = "pickle";
    return model;
}

Match match(const Probe& probe) {
    if (probe.isFolder()) {
        return isModelFolder(probe) ? Match::Structure : Match::None;
    }
    const std::string_view first = firstNameInZip(probe.head());
    if (first.empty()) {
        return matchSingleFile(probe);
    }
    // These names also tell a truncated archive, which has lost its list of files.
    const std::string_view inner = first.substr(first.find('/') + 1);
    const bool startsLikeModel = inner == "data.pkl" || inner == "data/0" || inner == "data/weights/weight_0";
    return startsLikeModel || holdsModel(Records(probe)) ? Match::Structure : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    if (isShardIndex(probe)) {
        return readShards(probe.file(), readCheckpointFile, progress);
    }
    if (!probe.isFolder() && firstNameInZip(probe.head()).empty()) {
        return readSingleFile(probe, progress);
    }
    const Records records(probe);
    if (holdsPackage(records)) {
        return readPackage(records, progress);
    }
    return holdsExportedProgram(records) ? readExportedPrograms(records, progress) : readCheckpoint(records, progress);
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
