#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/pytorch/exported_program.h"
#include "formats/weights/weight_files.h"

namespace netloupe::pytorch {
namespace {

bool isShardIndex(const ByteRange& file) {
    const std::string extension = shardExtensionIn(file);
    return extension == ".bin" || extension == ".pt" || extension == ".pth";
}

Match match(const ByteRange& file) {
    const std::string first = firstNameInZip(file);
    if (first.empty()) {
        return isLegacyCheckpoint(file) || isShardIndex(file) ? Match::Signature : Match::None;
    }
    // These names also tell a truncated archive, which has lost its list of files.
    const std::string_view inner = std::string_view(first).substr(first.find('/') + 1);
    if (inner == "data.pkl" || inner == "data/0" || inner == "data/weights/weight_0") {
        return Match::Structure;
    }
    const Records records = recordsIn(file, {});
    const bool isVersioned = records.contains("version") || records.contains(".data/version");
    return (records.contains("data.pkl") && isVersioned) || holdsExportedProgram(records) ? Match::Structure
                                                                                          : Match::None;
}

Model read(const ByteRange& file, const Progress& progress) {
    if (firstNameInZip(file).empty()) {
        return isShardIndex(file) ? readShards(file, readCheckpointFile, progress) : readCheckpointFile(file, progress);
    }
    const Records records = recordsIn(file, progress);
    return holdsExportedProgram(records) ? readExportedPrograms(records, progress) : readCheckpoint(records, progress);
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://docs.pytorch.org/docs/stable/torch.compiler_ir.html";
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .referenceFor = referenceFor};
}

}  // namespace netloupe::pytorch
